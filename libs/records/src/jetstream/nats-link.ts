import type { NatsConnection } from '@nats-io/transport-node';

/** An open connection, and the name that starts every bucket of this installation. */
export interface NatsLink {
  readonly connection: NatsConnection;
  readonly namespace: string;
  close(): Promise<void>;
}

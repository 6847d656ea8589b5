import {
  AuthorizationError,
  connect,
  PermissionViolationError,
  type NatsConnection,
} from '@nats-io/transport-node';
import { formatBytes, LIMITS, messageOf, PrecedentError } from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import { parseNatsUrl } from './address.js';

const HEADER_BYTES = 4096;
const PATIENCE_MS = 5000;

/** A connection to a NATS server that is fit for Precedent. Once made, it reconnects for ever. */
export class NatsLink {
  /** Told of each subject that the server would not let this user publish to. */
  readonly onRefusal = new Set<(subject: string) => void>();
  private connected = true;

  private constructor(
    readonly connection: NatsConnection,
    readonly namespace: string,
    readonly inbox: string,
  ) {
    void this.followStatus();
  }

  static async open(url: string): Promise<NatsLink> {
    const { servers, tls, credentials, namespace, inbox } = parseNatsUrl(url);
    const where = `NATS at ${servers.join(', ')}`;
    const connection = await connect({
      servers,
      ...credentials,
      ...(tls && { tls: {} }),
      name: namespace,
      inboxPrefix: inbox,
      timeout: 10_000,
      pingInterval: 20_000,
      maxReconnectAttempts: -1,
      reconnectTimeWait: 500,
      ignoreAuthErrorAbort: true,
    }).catch((error: unknown) => {
      throw error instanceof AuthorizationError
        ? new PrecedentError('invalid-input', `${where} refused the credentials. Check NATS_URL.`)
        : new PrecedentError('unavailable', `Cannot reach ${where} (${messageOf(error)}). Check NATS_URL.`);
    });
    const shortfall = shortfallOf(connection);
    if (!shortfall) return new NatsLink(connection, namespace, inbox);
    await connection.close();
    throw new PrecedentError('invalid-input', `${where} ${shortfall}.`);
  }

  get isConnected(): boolean {
    return this.connected;
  }

  /** Waits for the server to confirm something, but not for one that has gone: stopping must not hang. */
  async ifReachable(confirmation: Promise<unknown>): Promise<void> {
    const { promise: gaveUp, resolve } = Promise.withResolvers();
    const timer = setTimeout(resolve, this.connected ? PATIENCE_MS : 0);
    await Promise.race([confirmation.catch(() => undefined), gaveUp]);
    clearTimeout(timer);
  }

  async close(): Promise<void> {
    await this.ifReachable(this.connection.flush());
    await this.connection.close();
  }

  private async followStatus(): Promise<void> {
    for await (const status of this.connection.status()) {
      if (status.type === 'disconnect') {
        this.connected = false;
        log.warn({ server: status.server }, 'Lost the connection to NATS');
      } else if (status.type === 'reconnect') {
        this.connected = true;
        log.info({ server: status.server }, 'Reconnected to NATS');
      } else if (status.type === 'error') {
        log.error({ err: status.error }, 'NATS reported an error');
        if (status.error instanceof PermissionViolationError) {
          for (const tell of this.onRefusal) tell(status.error.subject);
        }
      }
    }
  }
}

function shortfallOf({ info }: NatsConnection): string | undefined {
  if (!info?.jetstream) return 'runs without JetStream. Start it with --jetstream';
  if (info.max_payload >= LIMITS.messageBytes + HEADER_BYTES) return undefined;
  return `takes messages of only ${formatBytes(info.max_payload)}. Set its max_payload to 1MB or more`;
}

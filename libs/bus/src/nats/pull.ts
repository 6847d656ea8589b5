import { createInbox, nanos, type Msg } from '@nats-io/transport-node';
import type { Message } from '../transport.js';
import type { NatsLink } from './link.js';
import { received } from './wire.js';

// JetStream's pull and ack protocol, spoken directly: the client's own pull waits at least a second, and taking
// turns needs to hear at once that a consumer has nothing.

/** Statuses that only end a pull: nothing there, and time up. */
const ENDED = [404, 408];
const PATIENCE_MS = 5000;

export interface ConsumerRef {
  readonly stream: string;
  readonly consumer: string;
}

/** A message that a consumer has delivered, and will deliver again unless it is acknowledged. */
export class Pulled {
  readonly message: Message;
  readonly seq: number;
  readonly deliveries: number;
  /** How many more the consumer has yet to deliver. */
  readonly behind: number;
  /** Unique even if the stream is set up again, and the same at every delivery. */
  readonly id: string;
  private readonly ackSubject: string;

  constructor(
    private readonly link: NatsLink,
    delivered: Msg,
  ) {
    this.message = received(delivered);
    this.ackSubject = delivered.reply ?? '';
    const tokens = this.ackSubject.split('.');
    // The longer form starts with a domain and an account.
    const [, consumer, deliveries, seq, , storedAt, behind] = tokens.slice(tokens.length > 9 ? 4 : 2);
    this.seq = Number(seq);
    this.deliveries = Number(deliveries);
    this.behind = Number(behind);
    this.id = [consumer, seq, storedAt].join(':');
  }

  working(): void {
    if (!this.link.connection.isClosed()) this.link.connection.publish(this.ackSubject, '+WPI');
  }

  retryAfter(delayMs: number): void {
    this.link.connection.publish(this.ackSubject, `-NAK ${JSON.stringify({ delay: nanos(delayMs) })}`);
  }

  async ack(): Promise<void> {
    await this.link.connection.request(this.ackSubject, '+ACK', { timeout: PATIENCE_MS });
  }
}

/** Up to `batch` messages. With no `waitMs`, only those that are due now. */
export async function pull(
  link: NatsLink,
  { stream, consumer }: ConsumerRef,
  { batch, waitMs = 0, signal }: { batch: number; waitMs?: number; signal?: AbortSignal },
): Promise<Pulled[]> {
  const pulled: Pulled[] = [];
  const { promise: ended, resolve: end } = Promise.withResolvers<string | undefined>();
  const reply = createInbox(link.inbox);
  const inbox = link.connection.subscribe(reply, {
    callback: (error, heard) => {
      const status = error ? undefined : heard.headers?.code;
      if (error) end(error.message);
      else if (status) end(ENDED.includes(status) ? undefined : `status ${status}`);
      else if (pulled.push(new Pulled(link, heard)) === batch) end(undefined);
    },
  });
  const timer = setTimeout(end, waitMs + PATIENCE_MS, 'no answer');
  const stop = (): void => {
    end('stopped');
  };
  signal?.addEventListener('abort', stop);
  try {
    const wanted = waitMs > 0 ? { batch, expires: nanos(waitMs) } : { batch, no_wait: true };
    link.connection.publish(`$JS.API.CONSUMER.MSG.NEXT.${stream}.${consumer}`, JSON.stringify(wanted), {
      reply,
    });
    const fault = await ended;
    if (fault === undefined) return pulled;
    // What is already on its way would otherwise lose an attempt.
    await link.ifReachable(inbox.drain());
    if (pulled.length > 0 || signal?.aborted) return pulled;
    throw new Error(`Cannot pull from ${consumer}: ${fault}.`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
    inbox.unsubscribe();
  }
}

import type { ConsumerInfo, JetStreamManager } from '@nats-io/jetstream';
import type { NatsConnection } from '@nats-io/transport-node';

const EVENTS = 'precedent-events';
const READS_AT_ONCE = 200;

export interface StoredEvent {
  readonly seq: number;
  readonly subject: string;
  readonly id: string;
}

/** Looks into NATS with its own client, so that what it reports does not rest on the product's code. */
export class NatsAdmin {
  private constructor(
    private readonly connection: NatsConnection,
    readonly manager: JetStreamManager,
  ) {}

  static async connect(url: string): Promise<NatsAdmin> {
    const { connect } = await import('@nats-io/transport-node');
    const { jetstreamManager } = await import('@nats-io/jetstream');
    const { host, username: user, password: pass } = new URL(url);
    const connection = await connect({
      servers: host,
      user,
      pass,
      maxReconnectAttempts: -1,
      ignoreAuthErrorAbort: true,
    });
    return new NatsAdmin(connection, await jetstreamManager(connection));
  }

  /** How many events wait, are under way or are put off, for each consumer or stream of turns that has any. */
  async unfinished(): Promise<Record<string, number>> {
    const counts: [string, number][] = [];
    for await (const consumer of this.manager.consumers.list(EVENTS))
      counts.push([consumer.name, (await this.undelivered(consumer)) + consumer.num_ack_pending]);
    for await (const { config, state } of this.manager.streams.list())
      if (config.name.includes('-turns-')) counts.push([config.name, state.messages]);
    return Object.fromEntries(counts.filter(([, count]) => count > 0));
  }

  /** An event may lead to another between two looks at the consumers, so the stream must stand still too. */
  async isIdle(): Promise<boolean> {
    const before = await this.lastEvent();
    return Object.keys(await this.unfinished()).length === 0 && (await this.lastEvent()) === before;
  }

  async events(): Promise<StoredEvent[]> {
    const last = await this.lastEvent();
    const events: StoredEvent[] = [];
    for (let first = 1; first <= last; first += READS_AT_ONCE) {
      const reads = Array.from({ length: Math.min(READS_AT_ONCE, last - first + 1) }, (_, at) =>
        this.manager.streams.getMessage(EVENTS, { seq: first + at }),
      );
      for (const one of await Promise.all(reads))
        if (one) events.push({ seq: one.seq, subject: one.subject, id: one.header.get('Nats-Msg-Id') });
    }
    return events;
  }

  async deleteEvent({ seq }: StoredEvent): Promise<void> {
    await this.manager.streams.deleteMessage(EVENTS, seq, false);
  }

  /** Every message from now on, with its subject and headers. Meanwhile nobody is told of "no responders". */
  async tap(): Promise<string[]> {
    const heard: string[] = [];
    this.connection.subscribe('>', {
      callback: (_error, message) => {
        heard.push([message.subject, ...(message.headers ?? []), message.string()].join(' '));
      },
    });
    await this.connection.flush();
    return heard;
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  /** The server's running count is believed only if the stream does hold an event that is yet to be delivered. */
  private async undelivered({ num_pending, config, delivered }: ConsumerInfo): Promise<number> {
    if (num_pending === 0 || !config.filter_subject) return num_pending;
    const last = await this.manager.streams.getMessage(EVENTS, { last_by_subj: config.filter_subject });
    return last && last.seq > delivered.stream_seq ? num_pending : 0;
  }

  private async lastEvent(): Promise<number> {
    return (await this.manager.streams.info(EVENTS)).state.last_seq;
  }
}

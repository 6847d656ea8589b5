import { setTimeout as sleep } from 'node:timers/promises';
import {
  AckPolicy,
  DeliverPolicy,
  jetstreamManager,
  type ConsumerInfo,
  type JetStreamManager,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { formerConsumer } from '../moved-consumers.js';
import { EVENTS, type Message } from '../transport.js';
import type { NatsLink } from './link.js';
import { orCreate } from './or-create.js';
import { headersOf, inNamespace } from './wire.js';

const PUBLISH_ATTEMPTS = 3;
const PUBLISH_PAUSE_MS = 500;

/** The JetStream streams of events and of dead letters. A stream that exists is left as its operator set it. */
export class EventStreams {
  private constructor(
    readonly manager: JetStreamManager,
    readonly namespace: string,
  ) {}

  static async open({ connection, namespace }: NatsLink): Promise<EventStreams> {
    const streams = new EventStreams(await jetstreamManager(connection), namespace);
    await streams.createMissing();
    return streams;
  }

  add(subject: string, message: Message, id: string): Promise<void> {
    return this.store(inNamespace(this.namespace, subject), message, id);
  }

  /** Sets up the durable consumer that a service's replicas share. */
  async consumerFor(service: string, subject: string, ackWaitMs: number): Promise<ConsumerInfo> {
    await this.createMissing();
    const name = consumerName(service, subject);
    const { consumers } = this.manager;
    const info =
      (await this.findConsumer(service, subject)) ?? (await this.createConsumer(service, subject, ackWaitMs));
    // Progress acks follow the setting, so the consumer must too.
    if (info.config.ack_wait === nanos(ackWaitMs)) return info;
    return consumers.update(this.events, name, { ack_wait: nanos(ackWaitMs) });
  }

  findConsumer(service: string, subject: string): Promise<ConsumerInfo | undefined> {
    const info = this.manager.consumers.info(this.events, consumerName(service, subject));
    return orCreate<ConsumerInfo | undefined>(info, () => Promise.resolve(undefined));
  }

  get events(): string {
    return `${this.namespace}-events`;
  }

  get letters(): string {
    return `${this.namespace}-dead-letters`;
  }

  /** It starts at the oldest event or, if it takes over from another service, after the last that that one was given. */
  private async createConsumer(service: string, subject: string, ackWaitMs: number): Promise<ConsumerInfo> {
    const from = formerConsumer(service, subject);
    const former = from === undefined ? undefined : await this.findConsumer(from, subject);
    try {
      return await this.manager.consumers.add(this.events, {
        durable_name: consumerName(service, subject),
        filter_subject: inNamespace(this.namespace, subject),
        deliver_policy: former ? DeliverPolicy.StartSequence : DeliverPolicy.All,
        opt_start_seq: former && former.delivered.stream_seq + 1,
        ack_policy: AckPolicy.Explicit,
        ack_wait: nanos(ackWaitMs),
        // Events that wait for another attempt count as pending, and must not hold up new ones.
        max_ack_pending: -1,
      });
    } catch (error) {
      // Another replica may have been quicker, and chosen another start.
      const created = await this.findConsumer(service, subject);
      if (!created) throw error;
      return created;
    }
  }

  /** Trying again is safe, since the stream drops a second copy by its id. */
  private async store(subject: string, message: Message, msgID: string): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        if (attempt > 1) await this.createMissing();
        await this.manager.jetstream().publish(subject, message.body, { msgID, headers: headersOf(message) });
        return;
      } catch (error) {
        if (attempt === PUBLISH_ATTEMPTS) throw error;
        await sleep(PUBLISH_PAUSE_MS);
      }
    }
  }

  private async createMissing(): Promise<void> {
    const { streams } = this.manager;
    const ensure = (name: string, kind: string): Promise<unknown> =>
      orCreate(streams.info(name), () =>
        streams.add({
          name,
          subjects: [`${this.namespace}.${kind}.>`],
          max_age: nanos(EVENTS.retentionMs),
          duplicate_window: nanos(EVENTS.duplicateWindowMs),
        }),
      );
    await ensure(this.events, 'event');
    await ensure(this.letters, 'dead-letter');
  }
}

export function consumerName(service: string, subject: string): string {
  return `${service}_${subject.replaceAll('.', '_')}`;
}

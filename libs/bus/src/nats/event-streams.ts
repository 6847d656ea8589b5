import { setTimeout as sleep } from 'node:timers/promises';
import { AckPolicy, DeliverPolicy, jetstreamManager, type JetStreamManager } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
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

  /** Sets up the durable consumer that a service's replicas share. A new one starts at the oldest event. */
  async consumerFor(service: string, subject: string, ackWaitMs: number): Promise<void> {
    await this.createMissing();
    const name = consumerName(service, subject);
    const { consumers } = this.manager;
    const info = await orCreate(consumers.info(this.events, name), () =>
      consumers.add(this.events, {
        durable_name: name,
        filter_subject: inNamespace(this.namespace, subject),
        deliver_policy: DeliverPolicy.All,
        ack_policy: AckPolicy.Explicit,
        ack_wait: nanos(ackWaitMs),
        // Events that wait for another attempt count as pending, and must not hold up new ones.
        max_ack_pending: -1,
      }),
    );
    // Progress acks follow the setting, so the consumer must too.
    if (info.config.ack_wait !== nanos(ackWaitMs)) {
      await consumers.update(this.events, name, { ack_wait: nanos(ackWaitMs) });
    }
  }

  get events(): string {
    return `${this.namespace}-events`;
  }

  get letters(): string {
    return `${this.namespace}-dead-letters`;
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

import { AckPolicy, JetStreamApiCodes, JetStreamApiError, RetentionPolicy } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import type { Depth } from '../bus.js';
import { inRotation, turnOf } from '../messages/turns.js';
import { EVENTS } from '../transport.js';
import { consumerName, type EventStreams } from './event-streams.js';
import type { NatsLink } from './link.js';
import { orCreate } from './or-create.js';
import { pull, type Pulled } from './pull.js';
import { headersOf } from './wire.js';

/** On a parked event: where it is in the stream of events, and the attempts that it had there. */
const ORIGIN = 'precedent-origin';
const SPENT = 'precedent-attempts-spent';

const LISTING_MS = 1000;
/** A lane whose events are all under way, or put off, is asked less and less often. */
const RESTS_MS = [1000, 1000, 2000, 4000, 8000];
/** The server drops the consumer of a lane that nobody has asked for this long. Its events do not go with it. */
const UNUSED_MS = 6 * 3_600_000;

export interface Queue {
  readonly service: string;
  readonly subject: string;
  readonly ackWaitMs: number;
}

interface Lane {
  hasConsumer: boolean;
  misses: number;
  restsUntil: number;
}

export function attemptOf({ message, deliveries }: Pulled): number {
  return Number(message.headers[SPENT] ?? 0) + deliveries;
}

export function originOf({ message, seq }: Pulled): number {
  return Number(message.headers[ORIGIN] ?? seq);
}

/**
 * One service's backlog of one subject, sorted into a lane for each repository. A lane is an ordinary consumer
 * of a work-queue stream, so the server keeps all that matters, and what is known here is only a hint.
 */
export class Lanes {
  private readonly stream: string;
  private readonly name: string;
  private readonly prefix: string;
  private known = new Map<string, Lane>();
  private listedAt = -Infinity;
  private hasStream = false;

  constructor(
    private readonly link: NatsLink,
    private readonly streams: EventStreams,
    private readonly queue: Queue,
  ) {
    this.stream = `${link.namespace}-turns-${queue.service}`;
    this.name = consumerName(queue.service, queue.subject);
    this.prefix = `${link.namespace}.turn.${queue.service}.${this.name}.`;
  }

  /** Stored before it is acknowledged, and under its own id: a crash loses nothing, and a repeat stores one. */
  async park(events: readonly Pulled[]): Promise<void> {
    if (events.length > 0 && !this.hasStream) await this.createStream();
    const jetstream = this.streams.manager.jetstream();
    await Promise.all(
      events.map(async (event) => {
        const { headers, body } = event.message;
        const marks = { [ORIGIN]: String(originOf(event)), [SPENT]: String(attemptOf(event) - 1) };
        const turn = turnOf(event.message);
        await jetstream.publish(this.prefix + turn, body, {
          msgID: event.id,
          headers: headersOf({ headers: { ...withoutNatsHeaders(headers), ...marks } }),
        });
        this.known.set(turn, { hasConsumer: false, ...this.known.get(turn), misses: 0, restsUntil: 0 });
        await event.ack();
      }),
    );
  }

  async mayHaveEvents(): Promise<boolean> {
    if (performance.now() - this.listedAt >= LISTING_MS) {
      const fresh = (): Lane => ({ hasConsumer: false, misses: 0, restsUntil: 0 });
      const turns = (await this.sizes()).keys();
      this.known = new Map(turns.map((turn) => [turn, this.known.get(turn) ?? fresh()]));
      this.listedAt = performance.now();
    }
    return this.known.values().some(isAwake);
  }

  /** The first event that is due in the lanes after `last`. */
  async take(last: string): Promise<Pulled | undefined> {
    for (const turn of inRotation(this.known.keys(), last)) {
      const lane = this.known.get(turn);
      if (!lane || !isAwake(lane)) continue;
      const consumer = `${this.name}_${turn}`;
      if (!lane.hasConsumer) await this.createConsumer(consumer, turn);
      lane.hasConsumer = true;
      const [event] = await pull(this.link, { stream: this.stream, consumer }, { batch: 1 });
      if (event) {
        lane.misses = 0;
        return event;
      }
      lane.restsUntil = performance.now() + (RESTS_MS[lane.misses++] ?? Math.max(...RESTS_MS));
    }
    return undefined;
  }

  async depth(): Promise<Depth> {
    const parked = (await this.sizes()).values().reduce((sum, size) => sum + size, 0);
    let started = 0;
    if (parked > 0) {
      for await (const { name, num_ack_pending } of this.streams.manager.consumers.list(this.stream)) {
        if (name.startsWith(`${this.name}_`)) started += num_ack_pending;
      }
    }
    return { waiting: Math.max(0, parked - started), started };
  }

  /** After a fault the server may have come back with an empty disk. */
  forget(): void {
    this.known.clear();
    this.listedAt = -Infinity;
    this.hasStream = false;
  }

  private async sizes(): Promise<Map<string, number>> {
    try {
      const filter = { subjects_filter: `${this.prefix}*` };
      const { state } = await this.streams.manager.streams.info(this.stream, filter);
      const entries = Object.entries(state.subjects ?? {});
      return new Map(entries.map(([subject, size]) => [subject.slice(this.prefix.length), size]));
    } catch (error) {
      if (error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound)
        return new Map();
      throw error;
    }
  }

  private async createStream(): Promise<void> {
    const { streams } = this.streams.manager;
    await orCreate(streams.info(this.stream), () =>
      streams.add({
        name: this.stream,
        subjects: [`${this.link.namespace}.turn.${this.queue.service}.>`],
        retention: RetentionPolicy.Workqueue,
        max_age: nanos(EVENTS.retentionMs),
        duplicate_window: nanos(EVENTS.duplicateWindowMs),
      }),
    );
    this.hasStream = true;
  }

  private async createConsumer(name: string, turn: string): Promise<void> {
    const { consumers } = this.streams.manager;
    const ack_wait = nanos(this.queue.ackWaitMs);
    const create = (): ReturnType<typeof consumers.add> =>
      consumers
        .add(this.stream, {
          durable_name: name,
          filter_subject: this.prefix + turn,
          ack_policy: AckPolicy.Explicit,
          ack_wait,
          max_ack_pending: -1,
          inactive_threshold: nanos(UNUSED_MS),
        })
        // A work queue refuses a second consumer of a subject, as when another replica was quicker.
        .catch((error: unknown) =>
          consumers.info(this.stream, name).catch(() => {
            throw error;
          }),
        );
    const { config } = await orCreate(consumers.info(this.stream, name), create);
    if (config.ack_wait !== ack_wait) await consumers.update(this.stream, name, { ack_wait });
  }
}

function isAwake({ restsUntil }: Lane): boolean {
  return restsUntil <= performance.now();
}

function withoutNatsHeaders(headers: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !name.startsWith('Nats-')));
}

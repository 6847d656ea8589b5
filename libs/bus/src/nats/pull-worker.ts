import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '@precedent/telemetry';
import type { Depth } from '../bus.js';
import { InFlight } from '../in-flight.js';
import { NOBODY, turnOf } from '../messages/turns.js';
import type { Consuming } from '../transport.js';
import { consumerName, type EventStreams } from './event-streams.js';
import { Lanes, type Queue } from './lanes.js';
import type { NatsLink } from './link.js';
import { pull, type ConsumerRef, type Pulled } from './pull.js';

/** Short, since another replica may park events in the meantime. */
const PULL_MS = 1000;
const PAUSE_AFTER_FAULT_MS = 1000;
const SORT_BATCH = 100;
/** For one slot, so that a flood cannot keep a replica sorting and never handling. */
const SORT_BATCHES = 10;

/**
 * Pulls an event only when there is room to handle it, so that none waits here while a replica is idle.
 * Events are taken as they come until they have to queue. Then they are sorted into lanes, which take turns.
 */
export class PullWorker implements Consuming {
  private readonly handling = new InFlight();
  private readonly stopping = new AbortController();
  private readonly arrivals: ConsumerRef;
  private readonly lanes: Lanes;
  private readonly running: Promise<void>;
  private lastTurn = '';

  /** The queue's consumer must exist. */
  constructor(
    private readonly link: NatsLink,
    private readonly streams: EventStreams,
    private readonly queue: Queue,
    private readonly slots: number,
    private readonly handle: (event: Pulled) => Promise<void>,
  ) {
    this.arrivals = { stream: streams.events, consumer: consumerName(queue.service, queue.subject) };
    this.lanes = new Lanes(link, streams, queue);
    this.running = this.run();
  }

  async depth(): Promise<Depth> {
    const { stream, consumer } = this.arrivals;
    const [arrived, parked] = await Promise.all([
      this.streams.manager.consumers.info(stream, consumer),
      this.lanes.depth(),
    ]);
    return {
      waiting: arrived.num_pending + parked.waiting,
      started: arrived.num_ack_pending + parked.started,
    };
  }

  async close(): Promise<void> {
    this.stopping.abort();
    await this.link.ifReachable(this.running);
    await this.handling.drained();
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    const { service, subject, ackWaitMs } = this.queue;
    for (let hadFault = false; !signal.aborted;) {
      try {
        // The consumer may be gone, as when a server comes back with an empty disk.
        if (hadFault) await this.streams.consumerFor(service, subject, ackWaitMs);
        hadFault = false;
        const event = await this.next();
        if (!event) continue;
        this.lastTurn = turnOf(event.message);
        this.handling.add(this.handle(event));
        await this.handling.fewerThan(this.slots);
      } catch (error) {
        log.warn({ service, subject, err: error }, 'Cannot pull events from NATS; trying again');
        hadFault = true;
        this.lanes.forget();
        await sleep(PAUSE_AFTER_FAULT_MS, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  private async next(): Promise<Pulled | undefined> {
    const { signal } = this.stopping;
    if (await this.lanes.mayHaveEvents()) {
      await this.sortArrivals();
      const parked = signal.aborted ? undefined : await this.lanes.take(this.lastTurn);
      if (parked) return parked;
    }
    if (signal.aborted) return undefined;
    const [event] = await pull(this.link, this.arrivals, { batch: 1, waitMs: PULL_MS, signal });
    if (!event || !this.holdsUpOthers(event)) return event;
    await this.lanes.park([event]);
    return undefined;
  }

  private holdsUpOthers({ behind, message }: Pulled): boolean {
    const takesLastSlot = this.handling.size === this.slots - 1;
    return takesLastSlot && behind > 0 && turnOf(message) !== NOBODY;
  }

  private async sortArrivals(): Promise<void> {
    for (let batches = 0; batches < SORT_BATCHES && !this.stopping.signal.aborted; batches++) {
      const events = await pull(this.link, this.arrivals, { batch: SORT_BATCH });
      await this.lanes.park(events);
      if (events.length < SORT_BATCH) return;
    }
  }
}

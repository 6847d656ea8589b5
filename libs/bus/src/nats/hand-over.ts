import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '@precedent/telemetry';
import { NOBODY } from '../messages/turns.js';
import { consumerName, type EventStreams } from './event-streams.js';
import { Lanes, originOf, type Queue } from './lanes.js';
import type { NatsLink } from './link.js';
import { pull, type Pulled } from './pull.js';

const BATCH = 100;
const PAUSE_MS = 1000;

/**
 * Moves the events that a former consumer left unfinished into the lanes of the service that took over, and then
 * deletes that consumer. NATS gives such an event only when its next attempt is due, so this runs beside the new
 * service's work. Each step is safe to repeat, and replicas may run it together.
 */
export class HandOver {
  private readonly stopping = new AbortController();
  private readonly oldLanes: Lanes;
  private readonly newLanes: Lanes;
  private readonly running: Promise<void>;

  constructor(
    private readonly link: NatsLink,
    private readonly streams: EventStreams,
    private readonly from: string,
    private readonly to: Queue,
    /** Where the new consumer began in the stream. It is given the events from here on by itself. */
    private readonly startSeq: number,
  ) {
    this.oldLanes = new Lanes(link, streams, { ...to, service: from });
    this.newLanes = new Lanes(link, streams, to);
    this.running = this.run();
  }

  async close(): Promise<void> {
    this.stopping.abort();
    await this.link.ifReachable(this.running);
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      try {
        if (!(await this.streams.findConsumer(this.from, this.to.subject))) return;
        await this.moveWhatIsDue();
        if (await this.deleteIfEmpty()) return;
      } catch (error) {
        log.warn({ ...this.to, err: error }, 'Cannot take over queued events; trying again');
        this.oldLanes.forget();
        this.newLanes.forget();
      }
      await sleep(PAUSE_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  private async moveWhatIsDue(): Promise<void> {
    const { signal } = this.stopping;
    const arrivals = { stream: this.streams.events, consumer: consumerName(this.from, this.to.subject) };
    for (let isFull = true; isFull && !signal.aborted;) {
      const events = await pull(this.link, arrivals, { batch: BATCH });
      await this.move(events);
      isFull = events.length === BATCH;
    }
    while (!signal.aborted && (await this.oldLanes.mayHaveEvents())) {
      const parked = await this.oldLanes.take(NOBODY);
      if (parked) await this.move([parked]);
    }
  }

  private async move(events: readonly Pulled[]): Promise<void> {
    const isOwed = (event: Pulled): boolean => originOf(event) < this.startSeq;
    await this.newLanes.park(events.filter(isOwed));
    await Promise.all(events.filter((event) => !isOwed(event)).map((event) => event.ack()));
  }

  private async deleteIfEmpty(): Promise<boolean> {
    const former = await this.streams.findConsumer(this.from, this.to.subject);
    if (!former) return true;
    const { waiting, started } = await this.oldLanes.depth();
    if (former.num_ack_pending + waiting + started > 0) return false;
    return this.streams.manager.consumers.delete(this.streams.events, former.name);
  }
}

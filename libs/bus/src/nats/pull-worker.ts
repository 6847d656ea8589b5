import { setTimeout as sleep } from 'node:timers/promises';
import type { Consumer, ConsumerMessages, JsMsg } from '@nats-io/jetstream';
import { log } from '@precedent/telemetry';
import type { Subscription } from '../bus.js';
import { InFlight } from '../in-flight.js';
import { EVENTS } from '../transport.js';

const PULL_MS = 10_000;
const PAUSE_AFTER_FAULT_MS = 1000;

/** Pulls an event only when there is room to handle it, so that none waits here while a replica is idle. */
export class PullWorker implements Subscription {
  private readonly handling = new InFlight();
  private readonly stopping = new AbortController();
  private readonly running: Promise<void>;
  private pull: ConsumerMessages | undefined;

  constructor(
    private consumer: Consumer | undefined,
    /** After a fault the consumer may be gone, as when a server comes back with an empty disk. */
    private readonly reopen: () => Promise<Consumer>,
    private readonly handle: (event: JsMsg) => Promise<void>,
  ) {
    this.running = this.run();
  }

  async close(): Promise<void> {
    this.stopping.abort();
    this.pull?.stop();
    await this.running;
    await this.handling.drained();
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      try {
        await this.pullOne();
        await this.handling.fewerThan(EVENTS.concurrency);
      } catch (error) {
        log.warn({ err: error }, 'Cannot pull events from NATS; trying again');
        this.consumer = undefined;
        await sleep(PAUSE_AFTER_FAULT_MS, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  private async pullOne(): Promise<void> {
    this.consumer ??= await this.reopen();
    this.pull = await this.consumer.fetch({ max_messages: 1, expires: PULL_MS });
    if (this.stopping.signal.aborted) this.pull.stop();
    for await (const event of this.pull) this.handling.add(this.handle(event));
  }
}

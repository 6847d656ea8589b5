import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '@precedent/telemetry';
import type { Subscription } from '../bus.js';
import { InFlight } from '../in-flight.js';
import type { Consumer } from '../transport.js';
import type { Delivery, EventQueue } from './event-queue.js';

const PAUSE_AFTER_FAULT_MS = 1000;

/** Hands one consumer's events to its handler, a few at a time. It sleeps until one is due. */
export class QueueWorker implements Subscription {
  private readonly handling = new InFlight();
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly queue: EventQueue,
    private readonly consumer: number,
    private readonly slots: number,
    private readonly handle: Consumer,
    /** Another worker of the same consumer may have to make the next attempt. */
    private readonly onSettled: () => void,
  ) {}

  wake(afterMs = 0): void {
    clearTimeout(this.timer);
    if (this.closed) return;
    this.timer = setTimeout(() => {
      try {
        this.takeWhatIsDue();
      } catch (error) {
        log.error({ err: error }, 'Cannot read the event queue');
        this.wake(PAUSE_AFTER_FAULT_MS);
      }
    }, afterMs);
  }

  close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    return this.handling.drained();
  }

  private takeWhatIsDue(): void {
    while (!this.closed && this.handling.size < this.slots) {
      const delivery = this.queue.claim(this.consumer);
      if (!delivery) {
        const dueAt = this.queue.nextDueAt(this.consumer);
        if (dueAt !== undefined) this.wake(Math.max(0, dueAt - Date.now()));
        return;
      }
      this.handling.add(this.deliver(delivery).finally(this.onSettled));
    }
  }

  private async deliver(delivery: Delivery): Promise<void> {
    const outcome = await this.handle(delivery.message, delivery.attempt);
    // Until this is written, as it cannot be on a full disk, only the next start would take the event up again.
    for (;;) {
      try {
        this.queue.settle(delivery, outcome);
        return;
      } catch (error) {
        if (this.closed) throw error;
        log.error({ err: error }, 'Cannot write to the event queue; trying again');
        await sleep(PAUSE_AFTER_FAULT_MS);
      }
    }
  }
}

import { log } from '@precedent/telemetry';

/** The work that has started and not ended, so that closing can wait for it. */
export class InFlight {
  private readonly running = new Set<Promise<unknown>>();

  get size(): number {
    return this.running.size;
  }

  add(work: Promise<unknown>): void {
    const tracked = work
      .catch((error: unknown) => {
        log.error({ err: error }, 'The bus could not finish with a message');
      })
      .finally(() => this.running.delete(tracked));
    this.running.add(tracked);
  }

  async fewerThan(limit: number): Promise<void> {
    while (this.running.size >= limit) await Promise.race(this.running);
  }

  drained(): Promise<void> {
    return this.fewerThan(1);
  }
}

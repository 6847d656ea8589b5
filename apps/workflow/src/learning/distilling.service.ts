import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { DistillationProgressed, DistillationRequested, GetModel, type Scope } from '@precedent/contracts';

/** A run may be queued behind a whole repository's, and its pull request's review waits meanwhile. */
const WAIT_MS = 30_000;

@Injectable()
export class Distilling {
  constructor(private readonly bus: Bus) {}

  async hasModel(): Promise<boolean> {
    return (await this.bus.request(GetModel, {})).model !== null;
  }

  /** Distils one memory, which includes trying a check. False if that did not finish in time, though it still may. */
  async runFor(scope: Scope, only: string): Promise<boolean> {
    if (!(await this.hasModel())) return false;
    const runId = randomUUID();
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const progress = await this.bus.listen(DistillationProgressed, (run) => {
      if (run.runId === runId && run.finished) resolve(run.problem === undefined);
    });
    const timer = setTimeout(resolve, WAIT_MS, false);
    try {
      await this.bus.publish(DistillationRequested, { scope, runId, only }, runId);
      return await promise;
    } finally {
      clearTimeout(timer);
      await progress.close();
    }
  }
}

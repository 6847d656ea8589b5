import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  StoreRows,
  inBatches,
  PATIENTLY,
  ReadFinishedThreads,
  type InputOf,
  type Scope,
} from '@precedent/contracts';

const THREADS_PER_BATCH = 50;

/** Turns a pull request's finished threads between people into memories. */
@Injectable()
export class ThreadKeeper {
  constructor(private readonly bus: Bus) {}

  /** Answers with how many memories were added or changed. */
  async keep(scope: Scope, from: InputOf<typeof ReadFinishedThreads>): Promise<number> {
    const threads = await this.bus.request(ReadFinishedThreads, from, PATIENTLY);
    const by = `pull request ${from.pull.number}`;
    let kept = 0;
    for (const rows of inBatches(threads, THREADS_PER_BATCH)) {
      const { added, updated } = await this.bus.request(StoreRows, { scope, rows, by, automatic: true });
      kept += added + updated;
    }
    return kept;
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  StoreRows,
  inBatches,
  PATIENTLY,
  ReadFinishedThreads,
  type InputOf,
  type Scope,
  type ThreadRow,
} from '@precedent/contracts';
import { RemarkStore } from './remarks.store.js';

const THREADS_PER_BATCH = 50;

/** Turns a pull request's finished threads between people into memories. */
@Injectable()
export class ThreadKeeper {
  constructor(
    private readonly bus: Bus,
    private readonly remarks: RemarkStore,
  ) {}

  /** Answers with how many memories were added or changed. */
  async keep(scope: Scope, from: InputOf<typeof ReadFinishedThreads>): Promise<number> {
    return this.store(scope, from.pull.number, await this.bus.request(ReadFinishedThreads, from, PATIENTLY));
  }

  /** A thread that the bot missed stays marked so, however often it is read again. */
  async store(scope: Scope, pull: number, read: readonly ThreadRow[]): Promise<number> {
    const missed = (await this.remarks.of(scope, pull)).filter(({ outcome }) => outcome === 'missed');
    const threads = read.map((row) =>
      missed.some(({ id }) => id === row.id) ? { ...row, missed: true } : row,
    );
    const by = `pull request ${pull}`;
    let kept = 0;
    for (const rows of inBatches(threads, THREADS_PER_BATCH)) {
      const { added, updated } = await this.bus.request(StoreRows, { scope, rows, by, automatic: true });
      kept += added + updated;
    }
    return kept;
  }
}

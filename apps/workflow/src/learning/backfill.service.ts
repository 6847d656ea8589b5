import { Injectable } from '@nestjs/common';
import { Bus, untilOf } from '@precedent/bus';
import {
  hasCode,
  ListPulls,
  type BackfillThreads,
  type InputOf,
  type ListedPull,
  type OutputOf,
} from '@precedent/contracts';
import { keyOf } from '@precedent/hosts';
import { Records, withLease, type Collection } from '@precedent/records';
import { z } from 'zod';
import { ThreadKeeper } from './thread-keeper.service.js';

const PULLS_PER_STEP = 10;

const Progress = z.object({
  startedAt: z.iso.datetime(),
  /** When the last finished backfill began. A pull request that has not changed since needs no reading. */
  since: z.iso.datetime().optional(),
  cursor: z.string().optional(),
  /** Pull requests are read from the newest down, so this is all that a resumed page needs. */
  reached: z.int().optional(),
  pulls: z.int(),
  threads: z.int(),
  done: z.boolean(),
});
type Progress = z.infer<typeof Progress>;

type Request = InputOf<typeof BackfillThreads>;

/** Reads a repository's past pull requests with the quota that live reviews can spare. */
@Injectable()
export class Backfill {
  private readonly progress: Collection<Progress>;

  constructor(
    private readonly records: Records,
    private readonly bus: Bus,
    private readonly keeper: ThreadKeeper,
  ) {
    this.progress = records.collection({ name: 'backfill', schema: Progress });
  }

  /** Progress is stored after each pull request, so whatever ends a step loses nothing. */
  step(request: Request): Promise<OutputOf<typeof BackfillThreads>> {
    const key = [request.scope, ...keyOf(request.repository)];
    return withLease(this.records, ['backfill', ...key], async () => {
      const last = await this.progress.get(key);
      const fresh = {
        startedAt: new Date().toISOString(),
        since: last?.startedAt,
        pulls: 0,
        threads: 0,
        done: false,
      };
      const progress: Progress = last && !last.done ? last : fresh;
      try {
        await this.advance(request, progress, () => this.progress.put(key, progress));
        return progress;
      } catch (error) {
        const throttledUntil = untilOf(error);
        if (!throttledUntil) throw error;
        return { ...progress, pausedUntil: throttledUntil.toISOString() };
      }
    });
  }

  private async advance(request: Request, progress: Progress, save: () => Promise<void>): Promise<void> {
    const { items, next } = await this.bus.request(ListPulls, {
      repository: request.repository,
      order: 'created',
      cursor: progress.cursor,
    });
    const { reached = Infinity, since = '' } = progress;
    const unread = items.filter(({ number, updatedAt }) => number < reached && updatedAt >= since);
    for (const pull of unread.slice(0, PULLS_PER_STEP)) {
      progress.threads += await this.read(request, pull);
      progress.pulls += 1;
      progress.reached = pull.number;
      await save();
    }
    if (unread.length > PULLS_PER_STEP) return;
    progress.cursor = next;
    progress.done = next === undefined;
    await save();
  }

  private async read({ repository, scope }: Request, pull: ListedPull): Promise<number> {
    const ref = { ...repository, number: pull.number };
    try {
      return await this.keeper.keep(scope, { ref, pull, inBackground: true });
    } catch (error) {
      // It was deleted after it was listed.
      if (hasCode(error, 'not-found')) return 0;
      throw error;
    }
  }
}

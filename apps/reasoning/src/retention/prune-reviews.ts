import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Records } from '@precedent/records';
import { dayOf } from '../stored-reviews/listing.js';
import { ReviewedChanges } from '../stored-reviews/reviewed-changes.store.js';
import { ReviewStore } from '../stored-reviews/reviews.store.js';

const DAY_MS = 24 * 3_600_000;

const firstDayKept = (days: number): string => dayOf(Date.now() - days * DAY_MS);

interface Pruning {
  readonly dryRun?: boolean;
  readonly signal?: AbortSignal;
}

/**
 * Removes the reviews of each UTC day that ended more than `days` ago, with their diffs, and says how many.
 * Findings stay: their ids are what keeps a rejection in force and a comment from being posted twice.
 * Every step can be repeated, so replicas need not take turns.
 */
export async function pruneReviews(
  records: Records,
  days: number | undefined,
  { dryRun = false, signal }: Pruning = {},
): Promise<number> {
  if (days === undefined) return 0;
  const [reviews, changes] = [new ReviewStore(records), new ReviewedChanges(records)];
  const index = await reviews.indexed();
  const firstKept = firstDayKept(days);
  let count = 0;
  for (const { scope, days: known } of await index.scopes({})) {
    for (const day of known.filter((one) => one < firstKept).sort()) {
      for (const id of await index.idsOn(scope, day)) {
        if (signal?.aborted) return count;
        count++;
        if (dryRun) continue;
        await changes.delete(id);
        await reviews.delete(id);
        // The listing goes last, since it is how a pass that was interrupted finds the review again.
        await index.remove(scope, day, id);
        await yieldToOthers();
      }
      if (!dryRun) await index.removeDay(scope, day);
    }
  }
  return count;
}

/**
 * Removes the old diffs of reviews that never ended, and says how many. No listing leads to those, so this reads
 * every diff, which is too much for each replica to do every hour.
 */
export async function pruneUnfinished(records: Records, days: number | undefined): Promise<number> {
  if (days === undefined) return 0;
  const [reviews, changes] = [new ReviewStore(records), new ReviewedChanges(records)];
  let count = 0;
  for await (const id of changes.keptBefore(firstDayKept(days))) {
    if (await reviews.get(id)) continue;
    await changes.delete(id);
    count++;
  }
  return count;
}

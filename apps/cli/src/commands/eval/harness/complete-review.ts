import { randomUUID } from 'node:crypto';
import type { Bus } from '@precedent/bus';
import type { ChangeRef, Depth, Review } from '@precedent/contracts';
import { requestReview } from '../../request-review.js';
import { RowFailure } from './failure.js';
import { SCOPE } from './past.js';

/** A review goes on when its memory is down, but it is then no review with memory. */
const MEMORY_WAS_DOWN = /memory was not (recalled|used)|rejected may appear again/;

/** Reviews with the cache off. Anything short of a whole review fails, so that it cannot pass for a miss. */
export async function completeReview(
  bus: Bus,
  change: ChangeRef,
  depth: Depth,
  useMemory: boolean,
): Promise<Review> {
  const review = await requestReview(
    bus,
    { reviewId: randomUUID(), scope: SCOPE, change, depth, useMemory, useCache: false },
    { brokeOff: (cause) => new RowFailure('internal', `The review broke off: ${cause}`) },
  );
  if (review.status !== 'complete') {
    throw new RowFailure('incomplete-review', `The review is ${review.status}. ${review.problems.join(' ')}`);
  }
  const down = review.notices.find((notice) => MEMORY_WAS_DOWN.test(notice));
  if (down) throw new RowFailure('memory', down);
  return review;
}

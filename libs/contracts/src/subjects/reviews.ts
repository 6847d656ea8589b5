import { z } from 'zod';
import { request } from '../subject.js';
import { ReviewRequested } from './reasoning.js';

/** Queues a review of an open change. Asking again with the same `reviewId` gives no second review. */
export const StartReview = request(
  'workflow.review.start.v1',
  ReviewRequested.input.extend({
    /** For a caller who can mend it: a mistake in .precedent.yml is then `invalid-input`, not a failed review. */
    checkConfig: z.boolean().default(false),
    /** An earlier review that this one makes pointless. It is stopped if it is still running. */
    supersedes: z.string().optional(),
  }),
  z.object({}),
);

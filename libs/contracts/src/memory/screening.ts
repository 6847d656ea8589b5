import { z } from 'zod';
import { FindingFacts } from '../review.js';
import { Rejection } from './record.js';

/** A rejection that covers a finding, and how a review's reader is told of it. */
export const RejectionMatch = z.object({ findingId: z.string(), reason: z.string(), memoryId: z.string() });
export type RejectionMatch = z.infer<typeof RejectionMatch>;

/** A rejection that may cover a finding. That is for a judge to say. */
export const Doubt = RejectionMatch.extend({
  rejected: Rejection.pick({
    title: true,
    text: true,
    reason: true,
    reach: true,
    path: true,
    symbol: true,
    code: true,
  }).extend({
    around: FindingFacts.shape.around,
  }),
  /** Set for the rejected finding itself, on its own lines in a function that was edited since. A judge can only free it. */
  standsUnjudged: z.boolean(),
});
export type Doubt = z.infer<typeof Doubt>;

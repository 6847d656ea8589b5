import { Review } from '@precedent/contracts';
import { z } from 'zod';
import { Id, route } from '../route.js';
import { ReviewWanted } from './reviews.js';

const FindingIds = z.array(z.string());

export const Comparison = z.object({
  id: z.string(),
  without: Review,
  with: Review,
  /** Whether both halves are complete. If not, nothing counts as added or silenced. */
  isFair: z.boolean(),
  /** Raised only with memory, and citing it. */
  added: FindingIds,
  /** Raised only without memory, and withheld with it. */
  silenced: FindingIds,
  /** Raised in both. */
  unchanged: FindingIds,
  /** Raised in one half alone, with no memory to account for that: a model's answers vary, or a half fell short. */
  unexplained: z.object({ without: FindingIds, with: FindingIds }),
});
export type Comparison = z.infer<typeof Comparison>;

export const COMPARISON_ROUTES = {
  'POST /comparisons': route({
    role: 'reviewer',
    summary: 'Review a change without memory and with it. Posts nothing',
    status: 202,
    isSlow: true,
    input: ReviewWanted,
    /** The halves are reviews, whose events can be followed. Their ids are `ID-without` and `ID-with`. */
    output: Id.extend({ without: z.string(), with: z.string() }),
  }),
  'GET /comparisons/{id}': route({
    role: 'viewer',
    summary: 'Both reviews, and what memory changed. Not found until both have ended',
    input: Id,
    output: Comparison,
  }),
};

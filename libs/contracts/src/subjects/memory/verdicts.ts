import { z } from 'zod';
import { fitsOneMemory, MEMORY_TOO_LARGE } from '../../memory/import-row.js';
import { Memory, Notices, Verdict } from '../../memory/memory.js';
import { Reach } from '../../memory/record.js';
import { FindingFacts } from '../../review.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** In force when it returns. Fails with `not-found` when no review has raised the finding, and with `conflict` when it may not overrule. */
export const RecordVerdict = request(
  'memory.verdict.record.v1',
  z
    .object({
      findingId: z.string(),
      /** Where the giver may teach. A finding of another scope is then not found. */
      scope: Scope.optional(),
      verdict: Verdict,
      /** Nobody said so, as when a push fixes the finding. It then gives way to a rejection. */
      isImplied: z.boolean().optional(),
      reason: z.string().optional(),
      /** By default, the rejection holds as far as its reason does. */
      reach: Reach.optional(),
      /** Whether it may replace a verdict that stands. By default it may, unless that is another person's rejection. */
      overrule: z.enum(['always', 'never']).optional(),
      by: z.string().optional(),
    })
    .refine(fitsOneMemory, MEMORY_TOO_LARGE),
  z.object({
    scope: Scope,
    finding: FindingFacts,
    /** The rejection that is now in force; absent after `accept`. */
    rejection: Memory.optional(),
    /** The ids of the rejections that an `accept` lifted. */
    lifted: z.array(z.string()),
    /** The ids of the cited memories that this rejection was one too many for. */
    retired: z.array(z.string()),
    notices: Notices,
  }),
);

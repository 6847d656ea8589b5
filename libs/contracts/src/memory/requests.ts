// Shapes that a request to workflow shares with the requests that workflow then sends to memory.
import { z } from 'zod';
import { Scope } from '../scope.js';
import { FindingFacts } from '../review.js';
import { ImportRow } from './import-row.js';
import { Memory, Notices, Outcome, Verdict } from './memory.js';
import { Reach } from './record.js';

export const by = z.string().optional();

/** `id` is a memory's id or its `sourceId`. */
export const MemoryRef = z.object({ scope: Scope, id: z.string() });
/** Who changes a memory, and why. */
export const Revision = MemoryRef.extend({ by, why: z.string().max(2000).optional() });
export const Revised = z.object({ memory: Memory, outcome: Outcome, notices: Notices });

export const RowBatch = z.object({
  scope: Scope,
  rows: z.array(ImportRow),
  by,
  /** Nobody chose these rows one by one, so those that were forgotten stay so. */
  automatic: z.boolean().default(false),
});
export const RowCounts = z.object({ added: z.int(), updated: z.int(), unchanged: z.int(), notices: Notices });

export const VerdictFields = z.object({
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
  by,
});
export const VerdictResult = z.object({
  scope: Scope,
  finding: FindingFacts,
  /** The rejection that is now in force; absent after `accept`. */
  rejection: Memory.optional(),
  /** The ids of the rejections that an `accept` lifted. */
  lifted: z.array(z.string()),
  /** The ids of the cited memories that this rejection was one too many for. */
  retired: z.array(z.string()),
  notices: Notices,
});

/** The scopes that the caller may use. Absent for all. */
export const within = z.array(z.string()).optional();
export const Move = z.object({ from: Scope, scope: Scope, decline: z.boolean().default(false), within });
export const Moved = z.object({ moved: z.int(), notices: Notices });

export const ForgottenMemory = Memory.extend({
  /** The memories that held its words, and went with it. */
  alsoForgotten: z.array(z.string()),
});
export const Person = z.object({ person: z.string(), by });
export const ForgottenCounts = z.object({ forgotten: z.int(), changed: z.int() });

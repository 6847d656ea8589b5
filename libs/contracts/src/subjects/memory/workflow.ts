// What people do with the memory through workflow, since it takes more services than memory.
import { z } from 'zod';
import { CheckRule } from '../../memory/check.js';
import { fitsOneMemory, MEMORY_TOO_LARGE } from '../../memory/import-row.js';
import { Notices } from '../../memory/memory.js';
import {
  by,
  ForgottenCounts,
  ForgottenMemory,
  MemoryRef,
  Move,
  Moved,
  Person,
  Revised,
  Revision,
  RowBatch,
  RowCounts,
  VerdictFields,
  VerdictResult,
} from '../../memory/requests.js';
import { Citation, Usage } from '../../review.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** In force when it returns. Fails with `not-found` when no review has raised the finding, and with `conflict` when it may not overrule. */
export const RecordVerdict = request(
  'workflow.verdict.record.v1',
  VerdictFields.refine(fitsOneMemory, MEMORY_TOO_LARGE),
  VerdictResult,
);

/** Retiring a verdict undoes it. */
export const RetireMemory = request('workflow.memory.retire.v1', Revision, Revised);

/** Makes a retired, superseded or merged memory active again. */
export const RestoreMemory = request('workflow.memory.restore.v1', Revision, Revised);

/**
 * Stores one batch of rows, searchable when it returns. A row whose `id` is known updates its memory.
 * Every row is embedded before the reply, so keep a batch to about a hundred.
 */
export const ImportMemories = request('workflow.memory.import.v1', RowBatch, RowCounts);

/** Gives a lesson a person's check, active at once. A mistake in it is `invalid-input`, and names its line. */
export const SetCheck = request('workflow.check.set.v1', Revision.extend({ rule: CheckRule }), Revised);

/** Whoever turns a check on answers for it from then on, even if it had been refused. */
export const SwitchCheck = request('workflow.check.switch.v1', Revision.extend({ on: z.boolean() }), Revised);

/** Moves all of one scope's memory into another. With `decline` it stays, and is no longer offered. */
export const MoveMemory = request('workflow.memory.move.v1', Move, Moved);

/** Answers with what was forgotten, or fails with `not-found`. Forgetting a rejection lifts it. */
export const ForgetMemory = request('workflow.memory.forget.v1', MemoryRef.extend({ by }), ForgottenMemory);

/** Deletes their comments and their name in every scope. The team's lessons stay, unsigned. */
export const ForgetPerson = request('workflow.person.forget.v1', Person, ForgottenCounts);

export const AskPlaybook = request(
  'workflow.playbook.ask.v1',
  z.object({
    scope: Scope,
    question: z.string().regex(/\S/, 'must not be empty').max(4000, 'must be 4,000 characters or fewer'),
    useModel: z.boolean().default(true),
    /** The repository's `ignore` patterns. By default, those of the scope's own repository. */
    ignore: z.array(z.string()).optional(),
  }),
  z.object({
    /** Null when no model answered, or when nothing that it said could be checked. */
    answer: z.string().nullable(),
    model: z.string().nullable(),
    /** Numbered from 1 in the answer. Each quote is in its memory. With no answer, the closest memories. */
    citations: z.array(Citation.extend({ quote: z.string() })),
    usage: Usage,
    notices: Notices,
  }),
);

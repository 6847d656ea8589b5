import { z } from 'zod';
import { Diagnosis } from '../../health.js';
import { CheckValidation } from '../../memory/check.js';
import { ExportRow, fitsOneMemory, MEMORY_TOO_LARGE } from '../../memory/import-row.js';
import { Memory, Notices } from '../../memory/memory.js';
import { LessonKind, MemoryKind, MemoryStatus } from '../../memory/record.js';
import { by, MemoryRef, Revised, Revision, RowBatch, RowCounts } from '../../memory/requests.js';
import { FindingFacts } from '../../review.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

const prose = z.string().regex(/\S/, 'must not be empty');

/** Stores a lesson. The same text for the same path is the same memory, however often it is added. */
export const AddMemory = request(
  'memory.add.v1',
  z
    .object({
      scope: Scope,
      kind: LessonKind.default('rule'),
      text: prose,
      /** By default, the start of the text. */
      title: z.string().optional(),
      reason: z.string().optional(),
      path: z.string().optional(),
      url: z.string().optional(),
      /** The memory that this one takes the place of. */
      supersedes: z.string().optional(),
      by,
    })
    .refine(fitsOneMemory, MEMORY_TOO_LARGE),
  Revised,
);

/** Stores one batch of rows, searchable when it returns. Rows that may have a check go through `ImportMemories`. */
export const StoreRows = request(
  'memory.import.v1',
  RowBatch.extend({ validation: CheckValidation.optional() }),
  RowCounts,
);

/** A page may hold fewer than `limit`; pass `next` as `cursor` until there is none. */
const Paged = z.object({
  scope: Scope,
  limit: z.int().min(1).max(10_000).default(100),
  cursor: z.string().optional(),
});

/** Newest first. With no `status`, all but those that were merged into another. */
export const ListMemories = request(
  'memory.list.v1',
  Paged.extend({
    kind: MemoryKind.optional(),
    status: MemoryStatus.optional(),
    /** A version of the committed memory, whose rows are listed too. */
    committed: z.string().optional(),
  }),
  z.object({ memories: z.array(Memory), total: z.int(), next: z.string().optional() }),
);

/** Newest first. Only with `people` do the rows say whose changes they are about. */
export const ExportMemories = request(
  'memory.export.v1',
  Paged.extend({ people: z.boolean().default(false) }),
  z.object({ rows: z.array(ExportRow), next: z.string().optional() }),
);

/** Fails with `not-found`. */
export const GetMemory = request('memory.get.v1', MemoryRef, Memory.extend({ shared: z.boolean() }));

/** Rewords a lesson. An empty title, reason or path removes it. */
export const EditMemory = request(
  'memory.edit.v1',
  Revision.extend({
    text: prose.optional(),
    title: z.string().optional(),
    reason: z.string().optional(),
    path: z.string().optional(),
  }).refine(fitsOneMemory, MEMORY_TOO_LARGE),
  Revised,
);

/** Retires or restores a memory. For a verdict that is an undo or a redo, and an acceptance needs its `finding`. */
export const SetMemoryStatus = request(
  'memory.status.set.v1',
  Revision.extend({ status: z.enum(['active', 'retired']), finding: FindingFacts.optional() }),
  Revised,
);

/** A teacher's yes to a `proposed` lesson, which puts it in force. */
export const ApproveLesson = request('memory.lesson.approve.v1', Revision, Revised);

/** A teacher's no to a `proposed` lesson, which retires it. */
export const DismissLesson = request('memory.lesson.dismiss.v1', Revision, Revised);

/** Lets the other repositories of its organisation recall a memory, or stops that. */
export const ShareMemory = request('memory.share.v1', Revision.extend({ shared: z.boolean() }), Revised);

/** One step of building a scope's index again from the records. Repeat it until none is `left`. */
export const ReindexMemories = request(
  'memory.reindex.v1',
  z.object({ scope: Scope, restart: z.boolean() }),
  z.object({ total: z.int(), left: z.int(), notices: Notices }),
);

export const DiagnoseMemory = request('memory.diagnose.v1', z.object({}), z.array(Diagnosis));

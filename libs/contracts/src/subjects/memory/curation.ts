import { z } from 'zod';
import { Diagnosis } from '../../health.js';
import { ExportRow, fitsOneMemory, ImportRow, MEMORY_TOO_LARGE } from '../../memory/import-row.js';
import { Memory, Notices, Outcome } from '../../memory/memory.js';
import { LessonKind, MemoryKind, MemoryStatus } from '../../memory/record.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

const prose = z.string().regex(/\S/, 'must not be empty');
const by = z.string().optional();

/** `id` is a memory's id or its `sourceId`. */
const MemoryRef = z.object({ scope: Scope, id: z.string() });
/** Who changes a memory, and why. */
const Revision = MemoryRef.extend({ by, why: z.string().max(2000).optional() });
const Revised = z.object({ memory: Memory, outcome: Outcome, notices: Notices });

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

/**
 * Stores one batch of rows, searchable when it returns. A row whose `id` is known updates its memory.
 * Every row is embedded before the reply, so keep a batch to about a hundred.
 */
export const ImportMemories = request(
  'memory.import.v1',
  z.object({
    scope: Scope,
    rows: z.array(ImportRow),
    by,
    /** Nobody chose these rows one by one, so those that were forgotten stay so. */
    automatic: z.boolean().default(false),
  }),
  z.object({ added: z.int(), updated: z.int(), unchanged: z.int(), notices: Notices }),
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
  Paged.extend({ kind: MemoryKind.optional(), status: MemoryStatus.optional() }),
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

export const RetireMemory = request('memory.retire.v1', Revision, Revised);

/** Makes a retired, superseded or merged memory active again. */
export const RestoreMemory = request('memory.restore.v1', Revision, Revised);

/** Lets the other repositories of its organisation recall a memory, or stops that. */
export const ShareMemory = request('memory.share.v1', Revision.extend({ shared: z.boolean() }), Revised);

/** Answers with what was forgotten, or fails with `not-found`. Forgetting a rejection lifts it. */
export const ForgetMemory = request(
  'memory.forget.v1',
  MemoryRef.extend({ by }),
  Memory.extend({
    /** The memories that held its words, and went with it. */
    alsoForgotten: z.array(z.string()),
  }),
);

/** One step of building a scope's index again from the records. Repeat it until none is `left`. */
export const ReindexMemories = request(
  'memory.reindex.v1',
  z.object({ scope: Scope, restart: z.boolean() }),
  z.object({ total: z.int(), left: z.int(), notices: Notices }),
);

export const DiagnoseMemory = request('memory.diagnose.v1', z.object({}), z.array(Diagnosis));

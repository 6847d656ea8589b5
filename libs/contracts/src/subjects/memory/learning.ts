import { z } from 'zod';
import { TeamDocument } from '../../change.js';
import { CheckValidation } from '../../memory/check.js';
import { ImportRow } from '../../memory/import-row.js';
import { Memory, Notices } from '../../memory/memory.js';
import { LessonKind } from '../../memory/record.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** Stores these documents' sections, and retires those that they no longer have or whose file is gone. */
export const RetainDocuments = request(
  'memory.documents.retain.v1',
  z.object({
    scope: Scope,
    documents: z.array(TeamDocument),
    /** The paths of all the repository's documents, those of other batches too. */
    existing: z.array(z.string()),
    by: z.string().optional(),
  }),
  z.object({ added: z.int(), unchanged: z.int(), retired: z.int(), notices: Notices }),
);

/** One version of a scope's `.precedent/memory.jsonl`, by its blob id. */
const CommittedFile = z.object({ scope: Scope, version: z.string() });

/** Says that a review is about to use that version. */
export const OpenCommittedMemory = request(
  'memory.committed.open.v1',
  CommittedFile,
  z.object({ isIndexed: z.boolean() }),
);

/** Indexes a batch of its rows, apart from the scope's own memory. */
export const IndexCommittedMemory = request(
  'memory.committed.index.v1',
  CommittedFile.extend({
    rows: z.array(ImportRow),
    validation: CheckValidation.optional(),
    isLast: z.boolean(),
  }),
  z.object({ notices: Notices }),
);

/** Which of a committed memory's lessons the scope itself has retired, replaced or forgotten. */
export const ListOverruled = request(
  'memory.committed.overruled.v1',
  z.object({
    scope: Scope,
    lessons: z.array(
      Memory.pick({ id: true, sourceId: true, text: true, path: true }).extend({ kind: LessonKind }),
    ),
  }),
  z.object({ ids: z.array(z.string()) }),
);

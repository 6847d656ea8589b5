import { z } from 'zod';
import { CommittedMemory, TeamDocument } from '../../change.js';
import { CheckValidation } from '../../memory/check.js';
import { ImportRow } from '../../memory/import-row.js';
import { Notices } from '../../memory/memory.js';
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

/** Whether this version of a scope's committed memory file is to be adopted. If so, `ids` are what the file brought before. */
export const CompareCommittedMemory = request(
  'memory.committed.compare.v1',
  CommittedMemory.extend({ scope: Scope }),
  z.object({ isNew: z.boolean(), ids: z.array(z.string()) }),
);

/** One step of adopting that version: a batch of its rows, a batch of the ids that it has dropped, or the end. */
export const AdoptCommittedMemory = request(
  'memory.committed.adopt.v1',
  CommittedMemory.extend({
    scope: Scope,
    rows: z.array(ImportRow).default([]),
    validation: CheckValidation.optional(),
    droppedIds: z.array(z.string()).default([]),
    isComplete: z.boolean().default(false),
  }),
  /** `ids` are those of the rows' memories. */
  z.object({ ids: z.array(z.string()), notices: Notices }),
);

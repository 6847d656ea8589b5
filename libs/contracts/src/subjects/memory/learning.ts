import { z } from 'zod';
import { ChangeRef, CommittedMemory, RepositorySource, TeamDocument } from '../../change.js';
import { Notices } from '../../memory/memory.js';
import { Usage } from '../../review.js';
import { Scope } from '../../scope.js';
import { event, request, signal } from '../../subject.js';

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

/** Brings a scope in step with this version of its committed memory file, which the gateway reads if it is new. */
export const AdoptCommittedMemory = request(
  'memory.committed.adopt.v1',
  CommittedMemory.extend({ scope: Scope, change: ChangeRef }),
  z.object({ notices: Notices }),
);

/** Has a model distil whatever it has not yet read. Work that is cut short resumes with the next one. */
export const DistillationRequested = event(
  'memory.distillation.requested.v1',
  z.object({
    scope: Scope,
    runId: z.string(),
    costUsd: z.number().positive().default(5),
    /** Limits the run to this memory, and the lessons that it gives. */
    only: z.string().optional(),
    /** Where checks are tried. By default, the hosted repository that the scope names. */
    code: RepositorySource.optional(),
    /** The repository's `ignore` patterns. By default, those of the scope's own repository. */
    ignore: z.array(z.string()).optional(),
  }),
);

/** How far a run has come. The last one of a run is `finished`. */
export const DistillationProgressed = signal(
  'memory.distillation.progressed.v1',
  z.object({
    scope: Scope,
    runId: z.string(),
    finished: z.boolean(),
    read: z.int(),
    left: z.int(),
    learned: z.int(),
    merged: z.int(),
    superseded: z.int(),
    checks: z.object({ active: z.int(), refused: z.int(), waiting: z.int() }),
    usage: Usage,
    /** Why some are left. */
    problem: z.string().optional(),
  }),
);

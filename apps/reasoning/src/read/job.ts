import type { Bus } from '@precedent/bus';
import type { ChangedFile, ChangeOutline, Depth } from '@precedent/contracts';
import { fingerprint, type Fingerprinted } from '@precedent/source';
import type { ChangeReader } from '../change/change-reader.js';
import { codebaseOf } from './codebase.js';
import { readFiles } from './read-files.js';
import { toReviewFile, type ReviewFile } from '../change/source-file.js';
import { consultGraph, type Consulted } from '../graph/consult-graph.js';
import type { ModelSession } from '../model/session.js';
import { NOTHING_RECALLED, type Recalled } from '../recall/precedents.js';
import type { TeamMemory } from '../recall/team-memory.js';
import type { Answered } from '../stored-reviews/answers.store.js';
import type { ReviewRequest } from '../change/review-request.js';
import { counted } from '../notes/coverage.js';
import type { Journal } from '../notes/review-notes.js';

/** One review, once its change has been opened. */
export interface Job {
  readonly request: ReviewRequest;
  readonly journal: Journal;
  readonly change: ChangeOutline;
  readonly depth: Depth;
  readonly reader: ChangeReader;
  readonly memory: TeamMemory | undefined;
  readonly session: ModelSession | undefined;
  readonly answered: Answered | undefined;
}

export interface Code {
  readonly changed: readonly ChangedFile[];
  /** Those of them that are to be reviewed. */
  readonly files: readonly ReviewFile[];
}

export interface Background {
  readonly recalled: Recalled;
  readonly graph: Consulted;
  /** The edits, with the code that each depends on. Empty when there is no model. */
  readonly clusters: readonly Fingerprinted<ReviewFile>[];
}

export async function readCode({ journal, change, depth, reader, session }: Job): Promise<Code> {
  const changed = await journal.stage('read', `Reading ${counted(change.files.length, 'file')}`, () =>
    readFiles(reader, change.files, session && change.config.budget, depth === 'fast' ? 'recent' : true),
  );
  const files = await journal.stage('split', 'Splitting them into units', () =>
    Promise.all(changed.filter((file) => !file.excluded).map(toReviewFile)),
  );
  return { changed, files };
}

/** Asks memory and graph, and meanwhile works out what each edit depends on. */
export async function gatherBackground(bus: Bus, job: Job, { files }: Code): Promise<Background> {
  const { request, journal, change, memory, session } = job;
  const adopted = memory?.adopt(request.change, change.committedMemory) ?? Promise.resolve();
  const recalling = memory
    ? journal.stage('recall', 'Recalling what the team decided', async () => {
        await adopted;
        return memory.recallFor(files, request.useAuthorPatterns ? change.author : undefined);
      })
    : NOTHING_RECALLED;
  const consulting = journal.stage('graph', 'Tracing what the change can reach', () =>
    consultGraph({ bus, request, change, files, journal, adopted, isForModel: session !== undefined }),
  );
  // It holds the thread, so it comes last: by then the embedding model is at work in its own process.
  const fingerprinting = session
    ? consulting.then(({ impact }) =>
        journal.stage('fingerprint', 'Fingerprinting the units', () =>
          // With no impact there is no import graph to ask.
          fingerprint(files, impact.nodes.length > 0 ? codebaseOf(bus, job) : undefined),
        ),
      )
    : [];
  const [recalled, graph, clusters] = await Promise.all([recalling, consulting, fingerprinting]);
  return { recalled, graph, clusters };
}

import type { Bus } from '@precedent/bus';
import type { ChangedFile, ChangeOutline, Depth } from '@precedent/contracts';
import { fingerprint, type Fingerprinted, type Unit } from '@precedent/source';
import type { ChangeReader } from '../change/change-reader.js';
import { readFiles } from '../change/read-files.js';
import { narrowedTo, toReviewFile, type ReviewFile } from '../change/source-file.js';
import { consultGraph, type Consulted } from '../graph/consult-graph.js';
import type { ModelSession } from '../model/session.js';
import { unitDigest } from '../pull/digests.js';
import { NOTHING_RECALLED, type Recalled } from '../recall/precedents.js';
import type { TeamMemory } from '../recall/team-memory.js';
import type { Answered } from '../replies/answers.store.js';
import type { ReviewRequest } from './conclusion.js';
import { counted } from './coverage.js';
import type { Journal } from './journal.js';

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
  /** The same, with only the units that no earlier push of the pull request settled. */
  readonly fresh: readonly ReviewFile[];
}

export interface Background {
  readonly recalled: Recalled;
  readonly graph: Consulted;
  /** Undefined where the cache has no part to play. */
  readonly clusters: readonly Fingerprinted<ReviewFile>[] | undefined;
}

export async function readCode({ request, journal, change, depth, reader, session }: Job): Promise<Code> {
  const changed = await journal.stage('read', `Reading ${counted(change.files.length, 'file')}`, () =>
    readFiles(reader, change.files, session && change.config.budget, depth === 'fast' ? 'recent' : true),
  );
  const split = await journal.stage('split', 'Splitting them into units', () =>
    Promise.all(changed.filter((file) => !file.excluded).map(toReviewFile)),
  );
  const settled = new Set(request.incremental ? change.pull?.tracking.units : []);
  const isSettled = (unit: Unit): boolean => settled.size > 0 && settled.has(unitDigest(unit));
  const files = split.map((file) => ({ ...file, hasSettledUnits: file.units.some(isSettled) }));
  return { changed, files, fresh: narrowedTo(files, (unit) => !isSettled(unit)) };
}

/** Asks memory and graph, and meanwhile works out what the cache needs to know of the code. */
export async function gatherBackground(bus: Bus, job: Job, { files, fresh }: Code): Promise<Background> {
  const { request, journal, change, memory, session, answered } = job;
  const adopted = memory?.adopt(request.change, change.committedMemory) ?? Promise.resolve();
  const recalling = memory
    ? journal.stage('recall', 'Recalling what the team decided', async () => {
        await adopted;
        return memory.recallFor(fresh, request.useAuthorPatterns ? change.author : undefined);
      })
    : NOTHING_RECALLED;
  const consulting = journal.stage('graph', 'Tracing what the change can reach', () =>
    consultGraph({ bus, request, change, files, journal, adopted, isForModel: session !== undefined }),
  );
  // Answers to its questions may change what a model makes of the same code.
  const mayReuse = session && !answered && fresh.length > 0;
  // It holds the thread, so it comes last: by then the embedding model is at work in its own process.
  const fingerprinting = mayReuse
    ? consulting.then(() =>
        journal.stage('fingerprint', 'Fingerprinting the units', () => fingerprint(files)),
      )
    : undefined;
  const [recalled, graph, clusters] = await Promise.all([recalling, consulting, fingerprinting]);
  return { recalled, graph, clusters };
}

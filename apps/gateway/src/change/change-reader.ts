import { exclude } from '@precedent/change';
import {
  LIMITS,
  PrecedentError,
  type Blame,
  type BlameWanted,
  type ChangedFile,
  type ChangeOutline,
  type FindCommit,
  type InputOf,
  type ListCommits,
  type OutputOf,
  type PastCommit,
  type ReadBlobs,
  type ReadCommits,
  type RepoConfig,
  type TreeFile,
} from '@precedent/contracts';
import type { LineRange } from '../git/blame.js';
import type { Git } from '../git/run-git.js';
import type { SearchQuery, SearchResult } from './search.js';

type Answer<T> = T | Promise<T>;

export type BlobText = OutputOf<typeof ReadBlobs>['blobs'][number];

/** The commits behind a change. Every answer is redacted. */
export interface Past {
  list(limit: number): Promise<OutputOf<typeof ListCommits>>;
  describe(ids: readonly string[]): Promise<PastCommit[]>;
  read(request: InputOf<typeof ReadCommits>): Promise<OutputOf<typeof ReadCommits>>;
  find(request: InputOf<typeof FindCommit>): Promise<string | undefined>;
  ancestors(ids: readonly string[]): Promise<string[]>;
}

/** What a review may ask of a change, wherever it came from. Every answer is redacted. */
export interface ChangeReader {
  describe(): Answer<ChangeOutline>;
  config(): Answer<RepoConfig>;
  /** Answers for the first path, and for as many after it as are cheap to read along with it. */
  changedFiles(paths: readonly string[], blame: BlameWanted): Answer<ChangedFile[]>;
  file(path: string): Answer<string[]>;
  blame(path: string, range: LineRange): Answer<Blame[]>;
  search(query: SearchQuery): Answer<SearchResult>;
  /** Where its commits are read from. Absent for a patch. */
  readonly git?: Git;
  past?(): Answer<Past | undefined>;
  /** These two are absent for a change that has no repository. */
  tree?(at: 'base' | 'head', changedOnly: boolean): Promise<TreeFile[]>;
  blobs?(ids: readonly string[]): Promise<BlobText[]>;
}

export function notInChange(path: string): PrecedentError {
  return new PrecedentError('not-found', `${JSON.stringify(path)} is not part of this change.`);
}

/** The files, from the first, that fit one reply. */
export function fitReply(files: readonly ChangedFile[]): ChangedFile[] {
  const reply: ChangedFile[] = [];
  let bytes = 0;
  for (const file of files) {
    bytes += Buffer.byteLength(JSON.stringify(file));
    if (bytes > LIMITS.replyBytes / 2) {
      if (reply.length > 0) break;
      return [exclude(file, { status: 'failed', reason: 'too many changed lines to read' })];
    }
    reply.push(file);
  }
  return reply;
}

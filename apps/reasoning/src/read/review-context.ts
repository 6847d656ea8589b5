import type { ChangedFile, ChangeOutline, Depth, Rulebook } from '@precedent/contracts';
import type { Fingerprinted } from '@precedent/source';
import type { ChangeReader } from '../change/change-reader.js';
import type { ReviewRequest } from '../change/review-request.js';
import type { ReviewFile } from '../change/source-file.js';
import type { GraphFacts } from '../graph/consult-graph.js';
import type { ModelSession } from '../model/session.js';
import type { ReviewNotes } from '../notes/review-notes.js';
import type { Recalled } from '../recall/precedents.js';
import type { TeamMemory } from '../recall/team-memory.js';
import type { Answered } from '../stored-reviews/answers.store.js';

/** One review, before any of its files has been read. */
export interface OpenedChange {
  readonly request: ReviewRequest;
  readonly notes: ReviewNotes;
  readonly change: ChangeOutline;
  readonly depth: Depth;
  readonly reader: ChangeReader;
  readonly memory: TeamMemory | undefined;
  readonly session: ModelSession | undefined;
  /** What people answered to the questions of an earlier review. */
  readonly answered: Answered | undefined;
}

export interface Code {
  readonly changed: readonly ChangedFile[];
  /** Those of them that are to be reviewed. */
  readonly files: readonly ReviewFile[];
}

export interface Background {
  readonly rulebook: Rulebook;
  readonly recalled: Recalled;
  readonly graph: GraphFacts;
  /** The edits, with the code that each depends on. Empty when there is no model. */
  readonly fingerprinted: readonly Fingerprinted<ReviewFile>[];
}

/** What the first step of a review reads, and every later step is given. */
export interface ReviewContext extends OpenedChange, Code, Background {}

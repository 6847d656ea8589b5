import type { Bus } from '@precedent/bus';
import type { ChangeOutline, Detection } from '@precedent/contracts';
import type { ReviewRequest } from '../change/review-request.js';
import type { ReviewFile } from '../change/source-file.js';
import type { ReviewNotes } from '../notes/review-notes.js';

export interface GraphQuery {
  readonly bus: Bus;
  readonly request: ReviewRequest;
  readonly change: ChangeOutline;
  /** Every file under review, also those that a model has read on an earlier push. */
  readonly files: readonly ReviewFile[];
  readonly notes: ReviewNotes;
  readonly isForModel: boolean;
  /** The version of the base's committed memory, which may hold checks, once memory has indexed it. */
  readonly committed: Promise<string | undefined>;
}

/** Something for the model to bear in mind when it reads `path`. */
export interface Hint {
  readonly path: string;
  readonly text: string;
}

export interface Detected {
  readonly detections: readonly Detection[];
  readonly hints?: readonly Hint[];
  /** Set when some of the search did not run, so that no earlier finding is taken for fixed. */
  readonly incomplete?: boolean;
}

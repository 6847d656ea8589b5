import type { Bus } from '@precedent/bus';
import { messageOf, type ChangeOutline, type Detection, type Finding } from '@precedent/contracts';
import type { ReviewFile } from '../change/source-file.js';
import type { Candidate } from '../grounding/candidate.js';
import type { ReviewRequest } from '../review/conclusion.js';
import type { Journal } from '../review/journal.js';
import { consultHistory } from './consult-history.js';
import { toCandidates, type Detector } from './detections.js';
import { footprintOf, type Footprint } from './footprint.js';
import { runChecks } from './run-checks.js';

export interface Consultation {
  readonly bus: Bus;
  readonly request: ReviewRequest;
  readonly change: ChangeOutline;
  /** Every file under review, also those that a model has read on an earlier push. */
  readonly files: readonly ReviewFile[];
  readonly journal: Journal;
  readonly isForModel: boolean;
  /** Settles once memory has taken in what the base commit holds, which may include checks. */
  readonly adopted: Promise<void>;
}

/** Something for the model to bear in mind when it reads `path`. */
export interface Hint {
  readonly path: string;
  readonly text: string;
}

export interface Detected {
  readonly detections: readonly Detection[];
  readonly hints?: readonly Hint[];
  /** Set when some of the search did not run, so that its silence fixes no earlier finding. */
  readonly incomplete?: boolean;
}

export interface Consulted extends Footprint {
  readonly candidates: readonly Candidate[];
  readonly hints: readonly Hint[];
  /** The sources of findings that did not have their full say in this review. */
  readonly unheard: ReadonlySet<Finding['source']>;
}

interface Search {
  readonly source: Detector;
  /** What the review says when the search fails, before the reason. */
  readonly failure: string;
  readonly run: (consultation: Consultation) => Promise<Detected>;
}

const SEARCHES: readonly Search[] = [
  { source: 'history', failure: "The repository's history was not consulted", run: consultHistory },
  { source: 'check', failure: "The team's checks did not run", run: runChecks },
];

/** Asks the graph service all its questions at once. The review goes on without any that fails, and says so. */
export async function consultGraph(consultation: Consultation): Promise<Consulted> {
  const { request, files, journal } = consultation;
  const unheard = new Set<Finding['source']>(['history', 'check']);
  const footprint = footprintOf(consultation);
  const found = await Promise.all(
    (request.useMemory ? SEARCHES : []).map(async ({ source, failure, run }) => {
      try {
        const { detections, hints = [], incomplete } = await run(consultation);
        if (!incomplete) unheard.delete(source);
        return { candidates: toCandidates(source, detections, files), hints };
      } catch (error) {
        journal.notice(`${failure}: ${messageOf(error)}`);
        return { candidates: [], hints: [] };
      }
    }),
  );
  return {
    ...(await footprint),
    candidates: found.flatMap(({ candidates }) => candidates),
    hints: found.flatMap(({ hints }) => hints),
    unheard,
  };
}

import { messageOf, type Finding } from '@precedent/contracts';
import type { Candidate } from '../grounding/candidate.js';
import { consultHistory } from './consult-history.js';
import { toCandidates, type Detector } from './detections.js';
import type { GraphQuery, Detected, Hint } from './graph-query.js';
import { impactOf, type ChangeImpact } from './impact.js';
import { runChecks } from './run-checks.js';

export interface GraphFacts extends ChangeImpact {
  readonly candidates: readonly Candidate[];
  readonly hints: readonly Hint[];
  /** The sources of findings that failed, or ran only in part. */
  readonly incompleteSources: ReadonlySet<Finding['source']>;
}

interface Search {
  readonly source: Detector;
  /** What the review says when the search fails, before the reason. */
  readonly failure: string;
  readonly run: (query: GraphQuery) => Promise<Detected>;
}

const SEARCHES: readonly Search[] = [
  { source: 'history', failure: "The repository's history was not consulted", run: consultHistory },
  { source: 'check', failure: "The team's checks did not run", run: runChecks },
];

/** Asks the graph service all its questions at once. The review goes on without any that fails, and says so. */
export async function consultGraph(query: GraphQuery): Promise<GraphFacts> {
  const { request, files, notes } = query;
  const incompleteSources = new Set<Finding['source']>(['history', 'check']);
  const impact = impactOf(query);
  const found = await Promise.all(
    (request.useMemory ? SEARCHES : []).map(async ({ source, failure, run }) => {
      try {
        const { detections, hints = [], incomplete } = await run(query);
        if (!incomplete) incompleteSources.delete(source);
        return { candidates: toCandidates(source, detections, files), hints };
      } catch (error) {
        notes.notice(`${failure}: ${messageOf(error)}`);
        return { candidates: [], hints: [] };
      }
    }),
  );
  return {
    ...(await impact),
    candidates: found.flatMap(({ candidates }) => candidates),
    hints: found.flatMap(({ hints }) => hints),
    incompleteSources,
  };
}

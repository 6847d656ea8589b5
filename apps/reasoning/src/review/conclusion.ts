import { NO_REUSE, NO_USAGE, type Tracking, type Depth, type Review } from '@precedent/contracts';
import { currentTraceId } from '@precedent/telemetry';
import type { ReviewRequest } from '../change/review-request.js';
import { coverageProblems, statusOf } from '../notes/coverage.js';
import type { ReviewNotes } from '../notes/review-notes.js';
import { verdictLine } from './verdict-line.js';

type Found =
  'title' | 'model' | 'questions' | 'findings' | 'withheld' | 'precedents' | 'files' | 'impact' | 'usage';

export interface Results extends Pick<Review, Found> {
  readonly depth: Depth;
  readonly anythingRead: boolean;
  readonly tracking?: Tracking;
}

export const NO_RESULTS: Omit<Results, 'depth'> = {
  title: '',
  model: null,
  questions: [],
  findings: [],
  withheld: [],
  precedents: [],
  files: [],
  impact: { nodes: [], edges: [] },
  usage: { ...NO_USAGE, reuse: NO_REUSE },
  anythingRead: false,
};

export function conclude(request: ReviewRequest, notes: ReviewNotes, results: Results): Review {
  const { anythingRead, tracking, ...found } = results;
  const { change } = request;
  // The advice on a pull request counts what earlier pushes left open.
  const findings = tracking?.findings.filter(({ state }) => state === 'open') ?? found.findings;
  const questions = tracking?.questions.map(({ text }) => text) ?? found.questions;
  const problems = [...coverageProblems(found.files), ...notes.problems];
  const status = statusOf(problems, anythingRead);
  return {
    id: request.reviewId,
    scope: request.scope,
    createdAt: new Date().toISOString(),
    status,
    verdict: verdictLine({ ...found, findings, questions, status }),
    problems,
    notices: notes.notices,
    ...found,
    questions: [...new Set([...found.questions, ...questions])],
    timingsMs: notes.timingsMs,
    traceId: currentTraceId(),
    comparisonId: request.comparisonId,
    pull: change.kind === 'pull' ? { ref: change.pull, head: change.head, tracking } : undefined,
  };
}

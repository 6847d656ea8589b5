import {
  NO_REUSE,
  NO_USAGE,
  PrecedentError,
  type Tracking,
  type Depth,
  type Review,
} from '@precedent/contracts';
import { currentTraceId } from '@precedent/telemetry';
import type { ReviewRequest } from '../change/review-request.js';
import { coverageProblems, statusOf } from '../notes/coverage.js';
import type { Journal } from '../notes/review-notes.js';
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

export function conclude(request: ReviewRequest, journal: Journal, results: Results): Review {
  const { anythingRead, tracking, ...found } = results;
  const { change } = request;
  // The advice on a pull request counts what earlier pushes left open.
  const findings = tracking?.findings.filter(({ state }) => state === 'open') ?? found.findings;
  const questions = tracking?.questions.map(({ text }) => text) ?? found.questions;
  const problems = [...coverageProblems(found.files), ...journal.problems];
  const status = statusOf(problems, anythingRead);
  return {
    id: request.reviewId,
    scope: request.scope,
    createdAt: new Date().toISOString(),
    status,
    verdict: verdictLine({ ...found, findings, questions, status }),
    problems,
    notices: journal.notices,
    ...found,
    questions: [...new Set([...found.questions, ...questions])],
    timingsMs: journal.timingsMs,
    traceId: currentTraceId(),
    comparisonId: request.comparisonId,
    pull: change.kind === 'pull' ? { ref: change.pull, head: change.head, tracking } : undefined,
  };
}

export function superseded(): PrecedentError {
  return new PrecedentError('invalid-input', 'A newer push superseded this review.');
}

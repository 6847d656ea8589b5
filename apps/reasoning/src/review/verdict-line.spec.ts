import { IN_DOUBT } from '../notes/coverage.js';
import { verdictLine } from './verdict-line.js';

const clean = {
  status: 'complete',
  model: 'm',
  findings: [],
  questions: [],
  files: [{ status: 'reviewed' }],
};
const of = (...severities: string[]) => severities.map((severity) => ({ severity }));
const DOUBT = 'The model raised a serious finding that could not be grounded, so check the change yourself.';

test.each([
  [{}, 'Nothing to raise.'],
  [{ findings: of('minor', 'blocker', 'blocker') }, '2 blockers to resolve before this merges.'],
  [{ findings: of('minor', 'major') }, '1 major finding worth fixing before this merges.'],
  [{ findings: of('minor') }, '1 minor finding, and nothing serious.'],
  [
    { findings: [{ severity: 'minor', convention: true }] },
    '1 thing that this team would ask for, and no fault.',
  ],
  [{ questions: ['Why?'] }, '1 question for the author.'],
  [{ model: null }, 'No model read the code. The checks that need none found nothing.'],
  [{ status: 'partial' }, 'The review is incomplete.'],
  [{ status: 'partial', findings: of('minor') }, 'The review is incomplete. 1 minor finding so far.'],
  [{ status: 'failed' }, 'The review failed, so it says nothing in favour of this change.'],
  [{ files: [IN_DOUBT] }, DOUBT],
  [{ files: [IN_DOUBT], findings: of('minor') }, `1 minor finding so far. ${DOUBT}`],
  [{ files: [IN_DOUBT], status: 'partial' }, `The review is incomplete. ${DOUBT}`],
  [{ files: [] }, 'There is no change to review.'],
  [{ files: [{ status: 'skipped' }] }, 'No file in this change needs a review.'],
])('%j reads "%s"', (fields, expected) => {
  expect(verdictLine({ ...clean, ...fields })).toBe(expected);
});

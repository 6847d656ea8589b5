import { outcomeAtMerge } from './outcome-at-merge.js';
import { outcomeOf, remarksAmong } from './remarks.js';

const [EARLY, NOON, LATE] = ['09', '12', '15'].map((hour) => `2026-01-05T${hour}:00:00.000Z`);
const posted = [
  { finding: { id: 'early' }, comment: { createdAt: EARLY } },
  { finding: { id: 'late' }, comment: { createdAt: LATE } },
];

test.each([
  ['after the review', {}, EARLY, 1],
  ['in the second of the review', {}, NOON, 1],
  ['before the review', {}, LATE, 0],
  ['where no model has read the change', {}, undefined, 0],
  ['on their own change', { author: 'ann' }, EARLY, 0],
  ["in answer to somebody else's", { createdAt: LATE }, EARLY, 0],
])("a teacher's comment %s", (_, fields, reviewedAt, count) => {
  const comments = [{ author: 'ann', createdAt: NOON, body: 'Rename it.' }];
  const thread = { id: '7/1', author: 'bob', createdAt: NOON, comments, ...fields };
  expect(remarksAmong([thread], reviewedAt)).toHaveLength(count);
});

test.each([
  [true, [], 'missed'],
  [true, ['early'], 'anticipated'],
  [true, ['in the summary'], 'anticipated'],
  [true, ['late', 'early'], 'anticipated'],
  [true, ['late'], 'neither'],
  [false, [], 'neither'],
])('a comment that asks for a change (%s) and matches %j is %s', (asksForChange, findingIds, outcome) => {
  expect(outcomeOf({ at: NOON }, { asksForChange, findingIds }, posted)).toBe(outcome);
});

test.each([
  ['early', 'open', 'ignored'],
  ['early', 'fixed', 'acted-on'],
  ['early', 'rejected', undefined],
  ['early', 'outdated', undefined],
  ['in the summary', 'open', undefined],
  ['in the summary', 'fixed', 'acted-on'],
])('at a merge, the finding %j that is %s counts as %s', (id, state, outcome) => {
  expect(outcomeAtMerge({ id, state }, posted, true)).toBe(outcome);
});

test('a finding is not ignored if the push that may have fixed it merged unreviewed', () => {
  expect(outcomeAtMerge({ id: 'early', state: 'open' }, posted, false)).toBeUndefined();
});

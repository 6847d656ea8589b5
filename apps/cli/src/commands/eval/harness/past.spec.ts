import { ImportRow } from '@precedent/contracts';
import { knownAt } from './past.js';

const [EARLY, LATE] = ['2025-01-01', '2025-03-01'];
const known = (row) => knownAt([ImportRow.parse(row)], Date.parse('2025-02-01'), 7);

test.each([
  ['an earlier rule', { text: 'x', createdAt: EARLY }, 1],
  ['a later rule', { text: 'x', createdAt: LATE }, 0],
  ['a rule with no date', { text: 'x' }, 0],
  ['a thread of the pull request itself', { pr: 7, createdAt: EARLY, comments: [{ body: 'x' }] }, 0],
  ['a thread of another', { pr: 6, createdAt: EARLY, comments: [{ body: 'x' }] }, 1],
])('%s', (_, row, count) => {
  expect(known(row)).toHaveLength(count);
});

test('a thread loses its later replies', () => {
  const comments = [EARLY, LATE].map((createdAt) => ({ createdAt, body: createdAt }));
  expect(known({ createdAt: EARLY, comments })[0].comments.map(({ body }) => body)).toEqual([EARLY]);
});

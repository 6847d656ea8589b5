import { blocksOf, wordsOf } from './words.js';

test.each([
  ['a title of its own', 'rule', 'Cents', 'Amounts are cents.', 'Cents', 'Amounts are cents.'],
  [
    'a title that only begins the text',
    'rule',
    'Amounts',
    'Amounts are cents.',
    'Amounts',
    'Amounts are cents.',
  ],
  ['a title that is the text', 'rule', 'Use cents.', 'Use cents.', 'Use cents.', ''],
  ['a title that is the first line', 'change', 'Revert', 'Revert\nIt was stale', 'Revert', 'It was stale'],
  ['a title cut from a short text', 'rule', 'Amounts are…', 'Amounts are cents.', 'Amounts are cents.', ''],
  [
    'a rejected finding',
    'rejection',
    'Rejected: Add a lock',
    'The team rejected this finding: Add a lock\nIt claimed: a race\nTheir reason: One thread.',
    'Add a lock',
    'It claimed: a race',
  ],
  [
    'a rejected suggestion',
    'rejection',
    'Rejected: Locks',
    'The team rejected this suggestion: Add a lock\nTheir reason: One thread.',
    'Locks',
    'Add a lock',
  ],
] as const)('nothing is said twice or lost with %s', (_, kind, title, text, heading, body) => {
  expect(wordsOf({ kind, title, text, reason: 'One thread.' })).toEqual({ heading, body });
});

test.each([
  ['one\r\n\r\ntwo\nthree', ['prose one', 'prose two\nthree']],
  ['Try:\n```ts\na\n\nb\n```\nOk?', ['prose Try:', 'code a\n\nb\n', 'prose Ok?']],
  ['```\nnever closed', ['code never closed']],
  ['inline ```a``` stays', ['prose inline ```a``` stays']],
])('%j is split into %j', (text, expected) => {
  expect(blocksOf(text).map((block) => `${block.kind} ${block.text}`)).toEqual(expected);
});

test("a past change's outcome is set apart from its message", () => {
  expect(
    wordsOf({ kind: 'change', title: 'Cache', text: 'Cache\nOutcome: faster\nOutcome: Reverted.' }),
  ).toEqual({ heading: 'Cache', body: 'Outcome: faster', outcome: 'Reverted.' });
});

import { NO_USAGE } from '@precedent/contracts';
import { keyOf } from '../harness/claim.js';
import { countsOf, oneToOne, pooled } from './scoring.js';

test.each([
  ['two findings on one issue', [[0], [0]], 1],
  ['one finding on two issues', [[0, 1]], 1],
  ['a first choice that must give way', [[0, 1], [0]], 2],
  ['a chain of them', [[0, 1], [1, 2], [0]], 3],
  ['no fit', [[], []], 0],
])('one to one: %s', (_, fits, matched) => {
  expect(oneToOne(fits).size).toBe(matched);
});

test('a judgement holds for fewer findings, and not for a new one', () => {
  const [one, twin, other, issue] = ['one', 'twin', 'other', 'issue'].map((text) => ({ text }));
  const pairs = [one, twin].map((finding) => [keyOf(finding), keyOf(issue)]);
  const judgements = [{ findings: [one, twin].map(keyOf), issues: [keyOf(issue)], pairs, usage: NO_USAGE }];
  const known = { golden: [issue], negative: [] };
  expect(countsOf([one, twin], known, judgements)).toMatchObject({ findings: 2, matched: 1 });
  expect(countsOf([twin], known, judgements)).toMatchObject({ findings: 1, matched: 1 });
  expect(countsOf([one, other], known, judgements)).toBeUndefined();
});

test('silence has no precision, and a recall of nothing', () => {
  expect(pooled([{ findings: 0, known: 2, matched: 0, knownWrong: 0 }])).toMatchObject({
    precision: null,
    recall: 0,
    f1: 0,
  });
});

import { expect, it } from '@jest/globals';
import { aFinding, aReview } from '../../test/reviews.js';
import { coverageOf, reuseOf, tallyOf, usageOf } from './summary.js';

const findings = [aFinding(), aFinding(), aFinding({ severity: 'blocker' })];

it.each([
  ['No findings', {}],
  ['0 findings', { model: null }],
  ['3 findings (1 blocker, 2 major, 0 minor)', { findings }],
  ['Partial review: the change was not fully checked', { status: 'partial' }],
  ['Partial review: 3 findings (1 blocker, 2 major, 0 minor) so far', { status: 'partial', findings }],
  ['Review failed', { status: 'failed' }],
  ['Review failed, after 3 findings (1 blocker, 2 major, 0 minor)', { status: 'failed', findings }],
] as const)('sums up as "%s"', (tally, overrides) => {
  expect(tallyOf(aReview(overrides))).toBe(tally);
});

it.each([
  ['0 files', 'a-model', []],
  ['1 file checked without a model', null, ['reviewed']],
  ['3 files: 2 reviewed, 1 cached', 'a-model', ['cached', 'reviewed', 'reviewed']],
] as const)('counts "%s"', (coverage, model, statuses) => {
  expect(coverageOf(aReview({ model, files: statuses.map((status) => ({ path: 'a', status })) }))).toBe(
    coverage,
  );
});

it.each([
  [null, 420, ['cost unknown', '420 ms']],
  [0.0004, 1540, ['under $0.01', '1.5 s']],
  [1.5, 119_800, ['$1.50', '2 min 0 s']],
])('states a cost of %s and a time of %d ms', (costUsd, total, parts) => {
  const review = aReview({ usage: { ...aReview().usage, costUsd }, timingsMs: { find: 400, total } });
  expect(usageOf(review).slice(-2)).toEqual(parts);
});

it('states only the time when no model was called', () => {
  expect(usageOf(aReview({ usage: { ...aReview().usage, modelCalls: 0 } }))).toEqual(['14.2 s']);
});

test.each([
  [{ units: 5, reused: 0, near: 0 }, []],
  [{ units: 5, reused: 3, near: 1 }, ['3 of 5 units reused', '1 unit read only where edited']],
])('says of %j what was reused', (reuse, parts) => {
  expect(reuseOf(reuse)).toEqual(parts);
});

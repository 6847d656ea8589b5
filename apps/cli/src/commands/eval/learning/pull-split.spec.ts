import { splitPulls } from './pull-split.js';

const day = (number: number) => `2026-01-0${number}T00:00:00.000Z`;
const pulls = (...numbers: number[]) => numbers.map((number) => ({ number, updatedAt: day(number) }));

test.each([
  ['a third is left by default', [6, 5, 4, 3, 2, 1], 9, undefined, [4, [4, 3, 2, 1], [6, 5]]],
  ['the latest of the past are learned', [6, 5, 4, 3, 2, 1], 2, day(3), [3, [3, 2], [6, 5, 4]]],
  ['one that is listed twice counts once', [3, 2, 2, 1], 9, day(2), [2, [2, 1], [3]]],
])('%s', (_, listed, past, until, [date, earlier, later]) => {
  expect(splitPulls(pulls(...listed), past, until)).toEqual({
    until: day(date),
    earlier: pulls(...earlier),
    later: pulls(...later),
  });
});

test('one pull request cannot be split', () => {
  expect(splitPulls(pulls(1), 9)).toBeUndefined();
});

import { screenCases } from './cases.js';
import { startMemory } from './harness.js';
import { describeWithModel, realModel } from './real-model.js';

/** The counts are those of docs/measurements.md: withheld, left to the judge, and shown. */
function measures(env, expected: [name: string, counts: number[]][]) {
  test.each(expected)(
    '%s: what should be withheld comes to %j, and nothing else is silenced',
    async (name, counts) => {
      const outcomes = await screenCases(await startMemory(env), name);
      expect(outcomes.shown.withheld).toEqual([]);
      expect(Object.values(outcomes.withheld).map((titles) => titles.length)).toEqual(counts);
    },
    120_000,
  );
}

describe('rejections, by words alone', () =>
  measures({}, [
    ['same-line', [10, 0, 0]],
    ['other-code', [10, 35, 1]],
    ['held-out', [12, 8, 0]],
  ]));

await describeWithModel('rejections, with the embedding model', () =>
  measures(realModel, [
    ['same-line', [10, 0, 0]],
    ['other-code', [15, 31, 0]],
    ['held-out', [12, 7, 1]],
  ]),
);

import * as fc from 'fast-check';
import { narrowedTo, toReviewFile } from '../change/source-file.js';
import { bundle, pathsOf } from './bundle.js';

/** A file in which these lines are new. */
function fileWith(path: string, lines: string[], added: number[]) {
  const hunks = added.map((line, before) => ({
    oldStart: line - 1 - before,
    oldCount: 0,
    newStart: line,
    newCount: 1,
    lines: [{ kind: 'added', text: lines[line - 1], newLine: line }],
  }));
  return toReviewFile({ path, change: 'modified', hunks, lines, blame: [] });
}

const functions = (count: number) =>
  Array.from({ length: count }, (_, n) => [`function f${n}() {`, `  return ${n};`, '}']).flat();

test('a short file is shown whole', async () => {
  const [[passage]] = bundle([await fileWith('a.ts', functions(20), [32])], 30_000);
  expect(passage.rows).toHaveLength(60);
});

test('a unit that alone missed the cache is shown in its whole file, where the cause may lie', async () => {
  const file = await fileWith('a.ts', functions(40), [62, 101]);
  const [[passage]] = bundle(
    narrowedTo([file], (unit) => unit.symbol === 'f33'),
    30_000,
  );
  expect(passage.rows).toHaveLength(120);
});

test('a long file shows its top and what is around the change', async () => {
  const [[passage]] = bundle([await fileWith('a.ts', functions(1000), [1502])], 30_000);
  const shown = passage.rows.map((row) => row.newLine);
  expect([shown.length, shown[29], shown[30], shown.at(-1)]).toEqual([53, 30, 1491, 1513]);
});

test('a change too long for one call is cut between functions', async () => {
  const lines = functions(100);
  const bundles = bundle(
    [
      await fileWith(
        'a.ts',
        lines,
        lines.map((_, index) => index + 1),
      ),
    ],
    500,
  );
  expect(bundles.length).toBeGreaterThan(3);
  for (const [passage] of bundles) expect(passage.rows[0].text).toMatch(/^function/);
});

test('files keep their order, a dozen to a bundle', async () => {
  const files = await Promise.all(Array.from({ length: 14 }, (_, n) => fileWith(`${n}.txt`, ['a'], [1])));
  expect(bundle(files, 30_000).map(pathsOf)[1]).toEqual(['12.txt', '13.txt']);
});

test('every changed line is shown exactly once', async () => {
  const changed = fc.uniqueArray(fc.integer({ min: 1, max: 300 }), { minLength: 1, size: 'medium' });
  await fc.assert(
    fc.asyncProperty(changed, fc.integer({ min: 20, max: 5000 }), async (lines, maxTokens) => {
      lines.sort((a, b) => a - b);
      const rows = bundle([await fileWith('a.ts', functions(100), lines)], maxTokens).flatMap((passages) =>
        passages.flatMap((passage) => passage.rows),
      );
      expect(rows.filter((row) => row.kind === 'added').map((row) => row.newLine)).toEqual(lines);
    }),
    { seed: 11, numRuns: 40 },
  );
});

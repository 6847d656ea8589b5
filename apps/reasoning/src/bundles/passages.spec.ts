import * as fc from 'fast-check';
import { toReviewFile } from '../change/source-file.js';
import { passagesOf } from './passages.js';

test('no passage passes the limit, and all of every changed line is shown', async () => {
  const line = fc.tuple(fc.constantFrom('a ', '語'), fc.integer({ min: 1, max: 4000 }), fc.boolean());
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { minLength: 1 }),
      fc.integer({ min: 100, max: 3000 }),
      async (made, limit) => {
        const lines = made.map(([word, count]) => word.repeat(count));
        const added = made.flatMap(([, , isNew], at) =>
          isNew ? { kind: 'added', text: lines[at], newLine: at + 1 } : [],
        );
        const hunks = added.map((row, before) => ({
          ...{ oldStart: row.newLine - 1 - before, oldCount: 0, newStart: row.newLine, newCount: 1 },
          lines: [row],
        }));
        const passages = passagesOf(
          await toReviewFile({ path: 'a.txt', change: 'modified', hunks, lines, blame: [] }),
          limit,
        );

        const addedText = (rows) =>
          rows.flatMap(({ kind, text }) => (kind === 'added' ? text.replaceAll('…', '') : [])).join('');
        expect(passages.filter(({ tokens }) => tokens > limit)).toEqual([]);
        expect(addedText(passages.flatMap(({ rows }) => rows))).toBe(addedText(added));
      },
    ),
    { seed: 11, numRuns: 40 },
  );
});

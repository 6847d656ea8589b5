import { expect, it } from '@jest/globals';
import type { Hunk } from '@precedent/contracts';
import { TestRepo } from '@precedent/testing';
import * as fc from 'fast-check';
import { useGateway } from './harness.js';

const gateway = useGateway();

const line = fc.constantFrom(
  '',
  ' ',
  'a',
  'b',
  '}',
  '  return é;',
  '+x',
  '-x',
  '@@ -1 +1 @@',
  '\\ x',
  'diff --git a/1 b/1',
);
const edit = fc.oneof(
  { weight: 6, arbitrary: line.map((text) => ({ before: [text], after: [text] })) },
  {
    weight: 1,
    arbitrary: fc.record({
      before: fc.array(line, { maxLength: 3 }),
      after: fc.array(line, { maxLength: 3 }),
    }),
  },
);
const file = fc
  .tuple(
    fc.array(edit, { maxLength: 50, size: 'max' }),
    fc.constantFrom('\n', '\r\n'),
    fc.boolean(),
    fc.boolean(),
  )
  .map(([parts, eol, endsBefore, endsAfter]) => ({
    before: parts.flatMap(({ before }) => before).join(eol) + (endsBefore ? eol : ''),
    after: parts.flatMap(({ after }) => after).join(eol) + (endsAfter ? eol : ''),
  }));

const linesOf = (text: string) =>
  text.match(/[^\n]*\n|[^\n]+/g)?.map((each) => each.replace(/\r?\n$/, '')) ?? [];
const range = (start: number, count: number) => (count === 1 ? `${start}` : `${start},${count}`);
const SIGNS = { context: ' ', added: '+', removed: '-' };

function printed(hunks: Hunk[]): string[] {
  return hunks.flatMap(({ oldStart, oldCount, newStart, newCount, lines }) => [
    `@@ -${range(oldStart, oldCount)} +${range(newStart, newCount)} @@`,
    ...lines.map(({ kind, text }) => SIGNS[kind] + text),
  ]);
}

it('gives the hunks that `git diff` prints, numbered as the lines of each version', async () => {
  const repo = new TestRepo();
  const property = fc.asyncProperty(fc.array(file, { minLength: 25, maxLength: 25 }), async (pairs) => {
    repo.commit(Object.fromEntries(pairs.map(({ before }, index) => [index, before])));
    repo.commit(Object.fromEntries(pairs.map(({ after }, index) => [index, after])));
    const { files, paths } = await gateway.read(await gateway.open(repo, { base: 'HEAD^' }));
    const sections = `\n${repo.git('diff', 'HEAD^', 'HEAD')}`.split('\ndiff --git ').slice(1);
    expect(paths).toEqual(sections.map((section) => /\d+/.exec(section)?.[0]));

    paths.forEach((path, index) => {
      const { hunks, lines } = files[path];
      const fromGit = linesOf(sections[index])
        .slice(4)
        .filter((row) => !row.startsWith('\\'))
        .map((row) => row.replace(/^(@@ .*? @@).*/, '$1').replace(/\r$/, ''));
      expect(printed(hunks)).toEqual(fromGit);

      const [before, after] = [linesOf(pairs[Number(path)].before), linesOf(pairs[Number(path)].after)];
      expect(lines).toEqual(after);
      for (const each of hunks.flatMap((hunk) => hunk.lines)) {
        if (each.kind !== 'added') expect(before[each.oldLine - 1]).toBe(each.text);
        if (each.kind !== 'removed') expect(after[each.newLine - 1]).toBe(each.text);
      }
    });
  });
  await fc.assert(property, { seed: 20_261_225, numRuns: 6, endOnFailure: true });
});

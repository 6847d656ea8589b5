import { PrecedentError } from '@precedent/contracts';
import { TestRepo } from '@precedent/testing';
import * as fc from 'fast-check';
import { hunkAt, linesOn, parsePatch, splitLines } from '../src/index.js';

const AWKWARD = [
  '',
  ' ',
  '}',
  '-- a/x',
  '++ b/x',
  '@@ -1 +1 @@',
  'diff --git a/x b/x',
  '- ',
  '\\ No newline',
  'é😀',
  'a\rb',
  '\f',
];
const PATHS = ['plain.ts', 'a/b.ts', 'with space/b/c d.ts', 'ünï/"q".ts', 'tab\there'];

const line = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.nat(999).map((n) => `line ${n}`),
);
const splice = fc.tuple(fc.nat(60), fc.nat(4), fc.array(line, { maxLength: 4 }));
const fileHistory = (steps) =>
  fc
    .record({
      lines: fc.array(line, { maxLength: 60, size: 'max' }),
      eol: fc.constantFrom('\n', '\r\n'),
      bom: fc.constantFrom('', '', '\uFEFFfirst'),
      edits: fc.array(fc.tuple(fc.array(splice, { minLength: 1, maxLength: 3 }), fc.boolean()), {
        minLength: steps,
        maxLength: steps,
      }),
    })
    .map(({ lines, eol, bom, edits }) => {
      let current = lines;
      return [[[], true], ...edits].map(([splices, endsLine]) => {
        for (const [at, count, added] of splices)
          current = current.toSpliced(at % (current.length + 1), count, ...added);
        return bom + current.join(eol) + (endsLine ? eol : '');
      });
    });
const histories = (steps) => fc.tuple(...PATHS.map(() => fileHistory(steps)));
const versionOf = (files, step) => Object.fromEntries(PATHS.map((path, i) => [path, files[i].at(step)]));

/** Every number points at its text, and the hunks account for all that differs. */
function expectMapping(hunks, oldText, newText) {
  const versions = { old: splitLines(oldText), new: splitLines(newText) };
  const untouched = (side) => {
    const lines = hunks.flatMap((hunk) => linesOn(hunk, side).map((each) => ({ ...each, hunk })));
    const misplaced = ({ line, text, hunk }) =>
      text !== versions[side][line - 1] || hunkAt(hunks, side, line) !== hunk;
    expect(lines.filter(misplaced)).toEqual([]);
    const shown = new Set(lines.map(({ line }) => line));
    return versions[side].filter((_, index) => !shown.has(index + 1));
  };
  expect(untouched('new')).toEqual(untouched('old'));
}

function expectPatch(patch, files) {
  const parsed = parsePatch(patch).files;
  expect(PATHS).toEqual(expect.arrayContaining(parsed.map(({ path }) => path)));
  PATHS.forEach((path, i) =>
    expectMapping(parsed.find((file) => file.path === path)?.hunks ?? [], files[i][0], files[i].at(-1)),
  );
  return parsed;
}

test('the lines of a diff are numbered and counted as git has them', async () => {
  const repo = new TestRepo();
  const property = fc.property(histories(1), fc.constantFrom(0, 1, 3), (files, context) => {
    repo.write(versionOf(files, 0)).git('add', '--all');
    const patch = repo.write(versionOf(files, 1)).git('diff', `-U${context}`);
    const count = ({ hunks }, kind) =>
      hunks.flatMap(({ lines }) => lines).filter((each) => each.kind === kind).length;
    const counts = expectPatch(patch, files).map(
      (file) => `${count(file, 'added')}\t${count(file, 'removed')}\t${file.path}\0`,
    );
    expect(counts.join('')).toBe(repo.git('-c', `diff.context=${context}`, 'diff', '--numstat', '-z'));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a series maps the lines of its first version to those of its last', async () => {
  const repo = new TestRepo();
  const property = fc.property(histories(5), fc.constantFrom(0, 1, 3), (files, context) => {
    for (let step = 0; step <= 5; step++) repo.commit(versionOf(files, step));
    expectPatch(repo.git('format-patch', '--stdout', `-U${context}`, '-5'), files);
    expectPatch(repo.git('log', '-p', `-U${context}`, '-5'), files);
  });
  await fc.assert(property, { seed: 2, numRuns: 12 });
});

test('a patch with a line lost or doubled is read or refused in one line, and never crashes', async () => {
  const repo = new TestRepo({ a: '1\n2\n3\n', b: 'moved\n' });
  repo.commit({ a: '1\ntwo\n3\n', b: null, c: 'moved\n', d: '\0' });
  repo.commit({ a: null, e: 'new\n' });
  const lines = repo.git('format-patch', '--stdout', '-2').split('\n');
  const index = fc.nat(lines.length - 1);
  const property = fc.property(index, fc.nat(3), fc.array(index, { maxLength: 2 }), (at, lost, copies) => {
    const damaged = lines.toSpliced(at, lost, ...copies.map((i) => lines[i])).join('\n');
    let outcome;
    try {
      outcome = `${parsePatch(damaged).files.length} files`;
    } catch (error) {
      outcome = error instanceof PrecedentError ? error.message : `crash: ${error}`;
    }
    expect(outcome).toMatch(/^(?:\d files|Line \d+ of the patch: .*)$/);
  });
  await fc.assert(property, { seed: 3, numRuns: 1000 });
});

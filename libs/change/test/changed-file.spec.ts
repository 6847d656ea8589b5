import { parsePatch } from '@precedent/diff';
import { TestRepo } from '@precedent/testing';
import { buildChangedFile, exclude, EXCLUSIONS } from '../src/index.js';
import { KEY, random, TOKEN } from './fake-secrets.js';

const entry = { path: 'f', change: 'modified', additions: 1, deletions: 1 };
const filler = Array.from({ length: 20 }, (_, index) => `line ${index}`);

function versions(oldLines, newLines) {
  const repo = new TestRepo({ f: `${oldLines.join('\n')}\n` }).write({ f: `${newLines.join('\n')}\n` });
  return { entry, hunks: parsePatch(repo.git('diff')).files[0].hunks, oldLines, newLines };
}
const textsOf = ({ hunks }) => hunks.flatMap(({ lines }) => lines.map(({ text }) => text));

describe.each([
  ['whole files', (file) => file],
  ['hunks alone', ({ entry, hunks }) => ({ entry, hunks })],
])('with %s', (_, known) => {
  test('secrets leave every kind of line, and only added ones are listed', async () => {
    const build = (last) => [...filler, `kept ${TOKEN}`, last];
    const file = await buildChangedFile(
      known(versions(build(`token = "${random(32, 3)}"`), build(`token = "${KEY}"`))),
    );
    expect(textsOf(file).slice(-3)).toEqual([
      'kept [REDACTED:GitHub token]',
      'token = "[REDACTED:secret]"',
      'token = "[REDACTED:secret]"',
    ]);
    expect(file.secrets).toEqual([{ line: 22, kind: 'secret', fingerprint: expect.any(String) }]);
  });

  test('a secret that only a removed line gives away is found where it moved', async () => {
    const file = await buildChangedFile(
      known(versions([`token = "${KEY}"`, ...filler], [...filler, `use("${KEY}")`])),
    );
    expect(JSON.stringify(file)).not.toContain(KEY);
    expect(file.secrets).toMatchObject([{ line: 21 }]);
  });

  test('a line changed in the middle of a private key is reported at that line', async () => {
    const armour = (word) => `-----${word} PRIVATE ` + 'KEY-----';
    const key = [armour('BEGIN'), ...filler.map((seed) => random(64, seed)), armour('END')];
    const file = await buildChangedFile(known(versions(key, key.with(10, random(64, 4)))));
    expect(textsOf(file)).toEqual(Array(8).fill(expect.stringMatching(/^\[REDACTED:.*private key\]$/)));
    expect(file.secrets).toMatchObject([{ line: 11 }]);
  });
});

test('the whole file gives away a secret that its hunk does not, and both read the same', async () => {
  const before = [`token = "${KEY}"`, ...filler];
  const file = await buildChangedFile(versions(before, [...before, `use("${KEY}")`]));
  expect(file.lines).toEqual(['token = "[REDACTED:secret]"', ...filler, 'use("[REDACTED:secret]")']);
  expect(textsOf(file)).toEqual(file.lines.slice(-4));
});

test('a hunk that differs from the whole file is still redacted', async () => {
  const file = await buildChangedFile({ ...versions(['a'], [TOKEN]), newLines: ['b'] });
  expect(textsOf(file)).toEqual(['a', '[REDACTED:GitHub token]']);
});

test('excluding a file drops its text and keeps its secrets', async () => {
  const file = await buildChangedFile(versions(['a'], [TOKEN]));
  expect(exclude(file, EXCLUSIONS.lockFile)).toEqual({
    ...entry,
    excluded: { status: 'skipped', reason: 'lock file' },
    hunks: [],
    secrets: [expect.objectContaining({ line: 1, kind: 'GitHub token' })],
    blame: [],
  });
});

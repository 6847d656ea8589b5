import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { TestRepo } from '@precedent/testing';
import { parsePatch } from '../src/index.js';

const COMMANDS = ['format-patch --stdout', 'log -p', 'log -p --reverse'];

const numbered = (changes = {}) =>
  Array.from({ length: 30 }, (_, i) => changes[i + 1] ?? `line ${i + 1}\n`).join('');

function seriesOf(...commits) {
  const repo = new TestRepo({ f: numbered() });
  repo.branch('work');
  commits.forEach((files, index) => {
    const step = index + 1;
    repo.write(files).git('add', '--all');
    repo.git('commit', `--date=2026-01-0${step}T12:00:00Z`, `--message=Step ${step}\n\nReason ${step}.`);
  });
  return repo;
}

const changesIn = (patch) =>
  parsePatch(patch)
    .files.map(({ path, oldPath, change, hunks }) => ({
      path,
      oldPath,
      change,
      lines: hunks.flatMap(({ lines }) => lines).filter(({ kind }) => kind !== 'context'),
    }))
    .sort((a, b) => a.path.localeCompare(b.path));

test.each([
  ['edits far apart', [{ f: numbered({ 25: 'late\n' }) }, { f: numbered({ 2: 'a\nb\n', 25: 'late\n' }) }]],
  ['one line edited twice', [{ f: numbered({ 9: 'draft\n' }) }, { f: numbered({ 9: 'final\n' }) }]],
  ['an edit and its revert', [{ f: numbered({ 9: 'oops\n' }) }, { f: numbered(), g: 'kept\n' }]],
  ['a file added and edited', [{ g: 'a\nb\n' }, { g: 'a\nc\nd\n' }]],
  ['a file added and deleted', [{ g: 'a\n', h: 'kept\n' }, { g: null }]],
  ['a file edited and deleted', [{ f: numbered({ 9: 'x\n' }) }, { f: null }]],
  ['a file deleted and put back', [{ f: null }, { f: numbered({ 9: 'x\n' }) }]],
  [
    'an edit and two renames',
    [
      { f: numbered({ 9: 'x\n' }) },
      { f: null, g: numbered({ 9: 'x\n' }) },
      { g: null, h: numbered({ 9: 'x\n' }) },
    ],
  ],
  ['a rename and a deletion', [{ f: null, g: numbered() }, { g: null }]],
  ['a file replaced by a new one', [{ g: 'other\n' }, { f: null }, { g: null, f: 'other\n' }]],
  ['a name reused', [{ f: null, g: numbered() }, { f: 'other\n' }, { g: null }]],
])('mailed or logged, a series is the diff of its branch: %s', (_, commits) => {
  const repo = seriesOf(...commits);
  const expected = changesIn(repo.git('diff', 'main'));
  for (const command of COMMANDS)
    expect(changesIn(repo.git(...command.split(' '), 'main..'))).toEqual(expected);
});

test.each(COMMANDS)('git %s tells its story oldest first', (command) => {
  const repo = seriesOf({ f: numbered({ 2: 'a\n' }) }, { f: numbered({ 2: 'a\n', 28: 'b\n' }) });
  expect(parsePatch(repo.git(...command.split(' '), 'main..'))).toMatchObject({
    title: 'Step 1',
    description: 'Reason 1.\n\nStep 2\n\nReason 2.',
  });
});

test('the contents decide the order of a log that has no dates', () => {
  const repo = seriesOf({ f: numbered({ 28: 'a\n' }) }, { f: numbered({ 1: '', 28: 'a\n' }) });
  expect(changesIn(repo.git('log', '-p', '--oneline', 'main..'))).toEqual(
    changesIn(repo.git('diff', 'main')),
  );
});

test('diffs joined with nothing between them are a series', () => {
  const repo = seriesOf({ f: numbered({ 9: 'x\n' }) }, { f: null, g: numbered({ 9: 'y\n' }) });
  const joined = repo.git('diff', 'main', 'HEAD~') + repo.git('diff', 'HEAD~', 'HEAD');
  expect(changesIn(joined)).toEqual(changesIn(repo.git('diff', 'main')));
});

test('a copy starts from its source as it was before the commit', () => {
  const repo = seriesOf({ f: numbered({ 2: 'x\n' }), g: numbered({ 28: 'y\n' }) });
  expect(changesIn(repo.git('diff', '-C', 'main'))[1]).toMatchObject({
    change: 'copied',
    lines: [{ text: 'line 28' }, { text: 'y' }],
  });
});

test('a file that becomes a link is one modified file', () => {
  const repo = seriesOf().write({ f: null });
  symlinkSync('elsewhere', join(repo.dir, 'f'));
  expect(parsePatch(repo.git('diff')).files).toMatchObject([
    { path: 'f', change: 'modified', oldMode: '100644', newMode: '120000' },
  ]);
});

test('a series with a commit missing is refused, not misnumbered', () => {
  const repo = seriesOf(
    { f: numbered({ 28: 'a\n' }) },
    { f: numbered({ 1: '', 28: 'a\n' }) },
    { f: numbered({ 1: '', 12: 'c\n', 28: 'a\n' }) },
  );
  const mail = (commit) => repo.git('format-patch', '--stdout', '-1', commit);
  expect(() => parsePatch(mail('HEAD~2') + mail('HEAD'))).toThrow(/does not follow/);
});

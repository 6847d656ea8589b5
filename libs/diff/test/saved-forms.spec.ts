import { spawnSync } from 'node:child_process';
import { TestRepo } from '@precedent/testing';
import { parsePatch } from '../src/index.js';

const BEFORE = {
  'src/cart.ts': 'one\n\ntwo\nthree\n\n',
  'my docs/café "1".md': 'x',
  'a/b c.sql': '-- a/old\nselect 1;\n',
  'gone.txt': 'bye\n',
};
const AFTER = {
  'src/cart.ts': 'one\n\n2\nthree\n\n',
  'my docs/café "1".md': 'y',
  'a/b c.sql': '++ b/new\n@@ -1 +1 @@\ndiff --git a/x b/x\nselect 1;\n',
  'gone.txt': null,
  'new.txt': 'hello\r\n',
};
const repo = new TestRepo(BEFORE);
repo.commit(AFTER, 'Count in digits\n\nWords were too long.');
const diff = (...flags) => repo.git('diff', ...flags, 'HEAD~');
const clean = diff();
const { files } = parsePatch(clean);
const eachLine = (change) => clean.slice(0, -1).split('\n').map(change).join('\n') + '\n';

test('reads paths, kinds of change and numbered lines', () => {
  expect(files.map(({ path, change }) => [path, change])).toEqual([
    ['a/b c.sql', 'modified'],
    ['gone.txt', 'deleted'],
    ['my docs/café "1".md', 'modified'],
    ['new.txt', 'added'],
    ['src/cart.ts', 'modified'],
  ]);
  expect(files[2].hunks).toEqual([
    {
      oldStart: 1,
      oldCount: 1,
      newStart: 1,
      newCount: 1,
      lines: [
        { kind: 'removed', text: 'x', oldLine: 1 },
        { kind: 'added', text: 'y', newLine: 1 },
      ],
    },
  ]);
});

test('takes lines that look like headers for content', () => {
  expect(files[0].hunks[0].lines.map(({ kind, text }) => `${kind} ${text}`)).toEqual([
    'removed -- a/old',
    'added ++ b/new',
    'added @@ -1 +1 @@',
    'added diff --git a/x b/x',
    'context select 1;',
  ]);
});

test.each([
  ['with CRLF', () => clean.replaceAll('\n', '\r\n')],
  ['with CR alone', () => clean.replace(/\r?\n/g, '\r')],
  ['with a BOM', () => `\uFEFF${clean}`],
  ['without its final newline', () => clean.slice(0, -1)],
  ['with trailing spaces stripped', () => eachLine((line) => line.trimEnd())],
  ['within text and a fence', () => `Please look:\n\n\`\`\`diff\n${clean}\`\`\`\n\n- thanks\n`],
  ['indented', () => eachLine((line) => `    ${line}`)],
  ['quoted in a reply', () => eachLine((line) => `> ${line}`.trimEnd())],
  [
    'with no-break spaces in its headers',
    () => clean.replace(/^(?:new file|index|@@) .*/gm, (line) => line.replaceAll(' ', '\u00a0')),
  ],
  ['with only some lines in colour', () => clean.replace(/^(?:new file .*|-two)$/gm, '\x1b[32m$&\x1b[0m')],
  ['in colour', () => diff('--color=always')],
  ['without prefixes', () => diff('--no-prefix')],
  ['with mnemonic prefixes', () => repo.git('-c', 'diff.mnemonicPrefix', 'diff', 'HEAD~')],
  ['with long prefixes', () => diff('--src-prefix=x/before/', '--dst-prefix=after/')],
  ['with unescaped accents', () => repo.git('-c', 'core.quotePath=false', 'diff', 'HEAD~')],
  ['with a diffstat', () => diff('--patch-with-stat', '--summary')],
  ['from git show', () => repo.git('show', '--color=always')],
  ['from git format-patch', () => repo.git('format-patch', '-1', '--stdout')],
  ['as an attachment', () => repo.git('format-patch', '-1', '--stdout', '--attach')],
])('a patch saved %s gives the same files', (_, save) => {
  expect(parsePatch(save()).files).toEqual(files);
});

test.each([
  ['as printed', (text) => text],
  ['with tabs turned to spaces', (text) => text.replaceAll('\t', '   ')],
])('diff -ruN, %s, gives the same files', (_, save) => {
  const folders = new TestRepo();
  for (const [folder, version] of Object.entries({ before: BEFORE, after: { ...BEFORE, ...AFTER } })) {
    const present = Object.entries(version).filter(([, text]) => text !== null);
    folders.write(Object.fromEntries(present.map(([path, text]) => [`${folder}/${path}`, text])));
  }
  const { stdout } = spawnSync('diff', ['-ruN', 'before', 'after'], { cwd: folders.dir, encoding: 'utf8' });
  expect(parsePatch(save(stdout)).files).toEqual(
    files.map((file) => ({ ...file, oldMode: undefined, newMode: undefined })),
  );
});

const HUNK = '@@ -1 +1 @@\n-a\n+b\n';
const RULE = '='.repeat(67);

test.each([
  ['--- main.c.orig\t2026-01-02 03:04:05\n+++ main.c\t2026-01-02 03:04:06\n', 'main.c'],
  ['--- main.c\tFri Jan  2 03:04:05 2026\n+++ main.c.new\tFri Jan  2 03:04:06 2026\n', 'main.c'],
  ['--- /tmp/old/src/a.c\n+++ /tmp/new/src/a.c\n', 'src/a.c'],
  ['--- ./a.c\t1970-01-01 00:00:01\n+++ ./a.c\t1970-01-01 00:00:01\n', 'a.c'],
  ['--- a/vendor/../src/a.c\n+++ b/vendor/../src/a.c\n', 'src/a.c'],
  [`Index: src/a b.c\n${RULE}\n--- src/a b.c\t(revision 7)\n+++ src/a b.c\t(working copy)\n`, 'src/a b.c'],
  ['diff -r 1a2b3c -r 4d5e6f a.c\n--- a/a.c\tFri Jan 02 03:04:05 2026 +0000\n+++ b/a.c\n', 'a.c'],
])('%j modifies %s', (header, path) => {
  expect(parsePatch(header + HUNK)).toMatchObject({ files: [{ path, change: 'modified' }], description: '' });
});

test.each([
  ['Binary files old/x and y.png and new/x and y.png differ\n', 'x and y.png'],
  ['diff -r 1a2b3c logo.png\nBinary file logo.png has changed\n', 'logo.png'],
  [
    `Index: logo.png\n${RULE}\nCannot display: file marked as a binary type.\nsvn:mime-type = image/png\n`,
    'logo.png',
  ],
])('%j is the binary file %s', (text, path) => {
  expect(parsePatch(text).files).toEqual([{ path, change: 'modified', binary: true, hunks: [] }]);
});

test('keeps colour codes that belong to a file', () => {
  const { files } = parsePatch('--- a/s\n+++ b/s\n@@ -0,0 +1 @@\n+\x1b[31mred\n');
  expect(files[0].hunks[0].lines[0].text).toBe('\x1b[31mred');
});

test.each([[[]], [['--binary']], [['--no-prefix']]])(
  'reads files that have no hunks, with flags %j',
  (flags) => {
    const other = new TestRepo({
      'old name': 'moved\n',
      source: 'copied\n',
      'run it.sh': 'run\n',
      'a b.bin': '\0a',
    });
    other.write({
      'old name': null,
      'nëw name': 'moved\n',
      twin: 'copied\n',
      'a b.bin': '\0b',
      'em pty': '',
    });
    other.git('add', '--all');
    other.git('update-index', '--chmod=+x', 'run it.sh');
    const patch = parsePatch(other.git('diff', '--cached', '--find-copies-harder', ...flags));
    expect(patch).toMatchObject({
      description: '',
      files: [
        { path: 'a b.bin', change: 'modified', binary: true },
        { path: 'em pty', change: 'added', binary: false },
        { path: 'nëw name', oldPath: 'old name', change: 'renamed' },
        { path: 'run it.sh', change: 'modified', oldMode: '100644', newMode: '100755' },
        { path: 'twin', oldPath: 'source', change: 'copied' },
      ],
    });
  },
);

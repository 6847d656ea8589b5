import { LIMITS } from '@precedent/contracts';
import { prepareSnippet } from '../src/index.js';
import { TOKEN } from './fake-secrets.js';

const SIGNS = { added: '+', removed: '-', context: ' ' };
const shown = ({ files }) =>
  files.flatMap(({ path, hunks }) => [
    path,
    ...hunks.flatMap(({ lines }) => lines.map((l) => `${l.newLine ?? l.oldLine}${SIGNS[l.kind]}${l.text}`)),
  ]);
const HEADER = 'diff --git a/a.ts b/a.ts\n--- a/a.ts\n+++ b/a.ts\n';

test.each([
  ['code', 'a()\r\n  b()\n', {}, ['snippet', '1+a()', '2+  b()']],
  ['a list', '- a\n- b', {}, ['snippet', '1+- a', '2+- b']],
  ['a sum', 'x = a\n+ b', {}, ['snippet', '1+x = a', '2++ b']],
  ['a list of a known language', '- a\n+ b', { name: 'a.md' }, ['a.md', '1+- a', '2++ b']],
  ['code that quotes a diff', 's = `\n--- a\n+++ b', {}, ['snippet', '1+s = `', '2+--- a', '3++++ b']],
  ['a diff', `${HEADER}@@ -7 +7 @@\n-a\n+b\n`, {}, ['a.ts', '7-a', '7+b']],
  ['part of a diff', `${HEADER}@@ -7,9 +7,9 @@\n c\n-a\n+b`, {}, ['a.ts', '7 c', '8-a', '8+b']],
  ['a hunk', '@@ -7,9 +8,9 @@ f()\n-a\n+b\n@@ -30 +31,2 @@\n+c', {}, ['snippet', '7-a', '8+b', '31+c']],
  ['changed lines', 'f() {\n-  a\n+  b\n }', {}, ['snippet', '1 f() {', '2-  a', '2+  b', '3 }']],
  ['what is called a diff', '-a\nb', { language: 'diff' }, ['snippet', '1-a', '1 b']],
  ['a diff after a note', `See:\n${HEADER}@@ -1 +1 @@\n-a\n+b`, { name: 'x.patch' }, ['a.ts', '1-a', '1+b']],
])('%s is read as it was meant', async (_, code, labels, lines) => {
  expect(shown(await prepareSnippet(code, labels))).toEqual(lines);
});

test.each([
  [{ language: 'Python' }, 'snippet.py'],
  [{ name: 'Untitled', language: 'csharp' }, 'snippet.cs'],
  [{ name: '../../pay me.ts', language: 'text' }, 'pay me.ts'],
  [{ name: '..', language: 'constructor' }, 'snippet'],
])('%j is reviewed as %s', async (labels, path) => {
  expect((await prepareSnippet(Buffer.from('a'), labels)).files[0].path).toBe(path);
});

test('a secret is sighted and not kept, in the code or in its name', async () => {
  const patch = await prepareSnippet(`a\nconst token = '${TOKEN}';`, { name: `${TOKEN}.ts` });
  expect(patch.files[0].secrets).toMatchObject([{ line: 2, kind: 'GitHub token' }]);
  expect(JSON.stringify(patch)).not.toContain(TOKEN);
});

test.each([
  ['over 128 KiB', 'é'.repeat(LIMITS.snippetBytes / 2 + 1)],
  ['not text', Buffer.from([1, 0, 2])],
  ['empty', ' \n'],
  ['adds and removes nothing', '@@ -1 +1 @@\n a'],
])('a snippet is refused with "%s"', async (message, code) => {
  await expect(prepareSnippet(code)).rejects.toThrow(message);
});

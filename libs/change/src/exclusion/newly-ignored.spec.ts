import { expect, it } from '@jest/globals';
import { preparePatch } from '../patch/prepare-patch.js';
import { withoutIgnored } from './without-ignored.js';

const FILE = '--- /dev/null\n+++ b/private/a.ts\n@@ -0,0 +1 @@\n+hidden();\n';

it.each([
  ['a new config', '/dev/null', '@@ -0,0 +1 @@\n+ignore: [private/]', 'failed'],
  [
    'a list whose key is shown',
    'a/.precedent.yml',
    '@@ -4,2 +4,3 @@\n     text: x\n ignore:\n+  - private/',
    'failed',
  ],
  [
    'a list whose key is not',
    'a/.precedent.yml',
    '@@ -7,2 +7,3 @@\n   - dist/\n+  - private/\n depth: fast',
    'failed',
  ],
  ['another list', 'a/.precedent.yml', '@@ -7 +7,2 @@\n documents:\n+  - private/', undefined],
])('a patch that names its own file in %s', async (_, from, hunk, status) => {
  const { files } = await preparePatch(Buffer.from(`--- ${from}\n+++ b/.precedent.yml\n${hunk}\n${FILE}`));
  expect(withoutIgnored(files, { ignore: [] }).map(({ excluded }) => excluded?.status)).toEqual([
    undefined,
    status,
  ]);
});

import { parsePatch } from '@precedent/diff';
import { patchOf } from './hunk-patch.js';
import { evenSample } from './team.js';

test.each([
  ['context on both sides', ' a\n-b\n+c\n d', ['context a', 'removed b', 'added c', 'context d']],
  ['only additions, with CRLF', '+a\r\n+b\r\n', ['added a', 'added b']],
  ['only a removal', '-a', ['removed a']],
  ['lines that lost their mark', '+a\n\n[email]', ['added a', 'context ', 'context [email]']],
  ['lines like a header', '--- a\n+++ b', ['removed -- a', 'added ++ b']],
  ['its own header and footer', '@@ -1,9 +1,9 @@\n+a\n\\ No newline at end of file', ['added a']],
  ['no changed line', ' a', ['added a']],
])('a hunk with %s is a valid patch', (_, hunk, lines) => {
  const path = 'src/a "b" é.ts';
  const { files } = parsePatch(patchOf(path, hunk));
  expect(files).toMatchObject([{ path, change: 'modified' }]);
  expect(files[0].hunks[0].lines.map(({ kind, text }) => `${kind} ${text}`)).toEqual(lines);
});

test.each([
  [0, ''],
  [2, 'be'],
  [3, 'bdf'],
  [9, 'abcdef'],
])('a sample of %i is spread evenly', (count, chosen) => {
  expect(evenSample(['a', 'b', 'c', 'd', 'e', 'f'], count).join('')).toBe(chosen);
});

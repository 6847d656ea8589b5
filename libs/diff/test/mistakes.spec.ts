import { LIMITS } from '@precedent/contracts';
import { TestRepo } from '@precedent/testing';
import { parsePatch } from '../src/index.js';

const LABELS = '--- a/f\n+++ b/f\n';
const GIT = 'diff --git a/f b/f\n';
const HUNK = '@@ -1 +1 @@\n-a\n+b\n';
const refusal = (message, code = 'invalid-input') =>
  expect.objectContaining({ name: 'PrecedentError', code, message: expect.stringMatching(message) });

test.each([
  ['nothing', ' \n', /^The patch is empty/],
  ['prose', '# Notes\n---\n+ a point\n', /^This is not a patch/],
  ['a context diff', '*** a\n--- b\n***************\n*** 1 ****\n! a\n--- 1 ----\n! b\n', /diff -u/],
  ['a hunk cut at the end', `${LABELS}@@ -1,3 +1,3 @@\n-a\n+b\n`, /^Line 5 .*from line 3 is cut short/],
  ['a hunk cut by the next file', `${LABELS}@@ -1,2 +1,2 @@\n-a\n+b\n${GIT}`, /^Line 6 .*cut short/],
  ['an added line past the count', `${LABELS}${HUNK}+hidden\n`, /^Line 6 .*more lines/],
  ['a change after surplus context', `${LABELS}${HUNK} c\n-hidden\n`, /^Line 6 .*more lines/],
  ['a removed line too many', `${LABELS}@@ -1 +1 @@\n-a\n-b\n+c\n`, /^Line 5 .*more lines/],
  ['a hunk with no file', HUNK, /^Line 1 .*belongs to no file/],
  ['a hunk parted from its file', `${LABELS}${HUNK}...\n@@ -9 +9 @@\n-a\n+b\n`, /^Line 7 .*no file/],
  ['a malformed hunk header', `${LABELS}@@ -one +1 @@\n`, /^Line 3 .*malformed/],
  ['a line zero', `${LABELS}@@ -0,1 +0,1 @@\n-a\n+b\n`, /^Line 3 .*malformed/],
  ['overlapping hunks', LABELS + HUNK + HUNK, /^Line 6 .*overlaps/],
  ['labels with no hunk', LABELS, /^Line 1 .*no hunk/],
  ['a git header with no hunk', `${GIT}index 1234567..89abcde 100644\n`, /^Line 1 .*no hunk/],
  ['a new file with its text cut off', `${GIT}new file mode 100644\nindex 0000000..89abcde\n`, /no hunk/],
  ['a new file with old lines', `${GIT}new file mode 100644\n${LABELS}${HUNK}`, /^Line 1 .*only part/],
  ['a word diff', `${LABELS}@@ -1 +1 @@\n  [-a-]{+b+}\n`, /^Line 3 .*--word-diff/],
  ['a header with no name', `--- \n+++ \n${HUNK}`, /^Line 1 .*names no file/],
  ['an endless name', `diff --git ${'a/ '.repeat(5000)}\n`, /^Line 1 .*too long/],
  ['an encoded mail', 'Subject: x\nContent-Transfer-Encoding: quoted-printable\n', /^Line 2 .*git am/],
  ['two changes that disagree', LABELS + HUNK + LABELS + HUNK, /^Line 6 .*does not follow/],
])('refuses %s', (_, text, message) => {
  expect(() => parsePatch(text)).toThrow(refusal(message));
});

test('refuses the combined diff of a merge, and reads the one it recommends', () => {
  const repo = new TestRepo({ f: 'base\n' });
  repo.branch('side').commit({ f: 'side\n' });
  repo.git('checkout', 'main');
  repo.commit({ f: 'main\n' });
  repo.git('merge', '--no-commit', '--strategy=ours', 'side');
  repo.commit({ f: 'both\n' }, 'Merge');
  expect(() => parsePatch(repo.git('show'))).toThrow(refusal(/^Line 8 .*merge.*--first-parent/));
  expect(parsePatch(repo.git('show', '--first-parent')).files).toHaveLength(1);
});

test('refuses a patch over the size limit', () => {
  expect(() => parsePatch('x'.repeat(LIMITS.patchBytes + 1))).toThrow(refusal(/over 16 MiB/, 'too-large'));
});

test('reads as many files as the limit, and refuses one more', () => {
  const patchOf = (length) => Array.from({ length }, (_, i) => `--- ${i}\n+++ ${i}\n${HUNK}`).join('');
  expect(parsePatch(patchOf(LIMITS.changedFiles)).files).toHaveLength(LIMITS.changedFiles);
  expect(() => parsePatch(patchOf(LIMITS.changedFiles + 1))).toThrow(refusal(/^Line 50001 /, 'too-large'));
});

test('refuses a series whose copies add up to more than the limit', () => {
  const added = `--- /dev/null\n+++ b/f\n@@ -0,0 +1 @@\n+${'x'.repeat(LIMITS.fileBytes)}\nNext commit\n`;
  const copies = Array.from({ length: 20 }, (_, i) => `diff --git a/f b/${i}\ncopy from f\ncopy to ${i}\n`);
  expect(() => parsePatch(added + copies.join(''))).toThrow(refusal(/copies/, 'too-large'));
});

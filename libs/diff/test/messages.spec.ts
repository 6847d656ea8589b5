import { TestRepo } from '@precedent/testing';
import { parsePatch } from '../src/index.js';

const SUBJECT =
  '[cart] Réduire le prix — a subject so long that git folds it over several lines of the mail header';
const BODY = 'Why: rounding.\n\n  - an indented point';
const DIFF = '--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\n+b\n';

const repo = new TestRepo({ a: 'a\n' });
repo.git('config', 'user.name', 'Tëst Author, Jr');
repo.commit({ a: 'b\n', b: 'new\n' }, `${SUBJECT}\n\n${BODY}`);

test.each([
  ['format-patch -1 --stdout'],
  ['format-patch -1 --stdout -v2 --numbered --no-encode-email-headers'],
  ['format-patch -1 --stdout --attach'],
  ['format-patch -1 --stdout --from=Sender<sender@example.com>'],
  ['show'],
  ['log -1 -p --stat --decorate --format=fuller'],
])('reads the message of git %s', (command) => {
  expect(parsePatch(repo.git(...command.split(' ')))).toMatchObject({
    title: SUBJECT,
    description: BODY,
    author: 'Tëst Author, Jr',
  });
});

test.each([
  ['=?ISO-8859-1?Q?caf=E9_cr=E8me?=', 'café crème'],
  ['[PATCH 1/2] =?utf-8?B?Y2Fmww==?=\n =?utf-8?B?qQ==?= noir', 'café noir'],
  ['=?unknown-8bit?q?caf=C3=A9?=', 'café'],
])('decodes the subject %j', (subject, title) => {
  expect(parsePatch(`From: <dev@example.com>\nSubject: ${subject}\n\n${DIFF}`)).toMatchObject({
    title,
    author: 'dev@example.com',
  });
});

test.each([
  ['padded with spaces', (text) => text.replaceAll('\n', '  \n')],
  ['with only its subject in colour', (text) => text.replace(SUBJECT, '\x1b[1m$&\x1b[m')],
])('reads a message copied from a terminal, %s', (_, copy) => {
  expect(parsePatch(copy(repo.git('show')))).toMatchObject({ title: SUBJECT, description: BODY });
});

test('reads a Mercurial changeset', () => {
  const header =
    '# HG changeset patch\n# User Test Author <author@example.com>\n# Date 0 0\nFix it\n\nBecause.\n\n';
  expect(parsePatch(header + DIFF)).toMatchObject({
    title: 'Fix it',
    description: 'Because.',
    author: 'Test Author',
  });
});

test('keeps the text around a bare diff as its description', () => {
  expect(parsePatch(`Note: untested\n\`\`\`diff\n${DIFF}\`\`\`\nThanks\n`)).toMatchObject({
    title: '',
    description: 'Note: untested\n\nThanks',
  });
});

test('takes a diff quoted in a commit message for text', () => {
  const quoting = new TestRepo({ real: 'a\n' });
  quoting.commit({ real: 'b\n' }, `Redo this\n\n${DIFF}`);
  expect(parsePatch(quoting.git('show')).files.map(({ path }) => path)).toEqual(['real']);
});

import { readContent } from '@precedent/slack';
import { isTalk, planFor, targetsIn } from './targets.js';

const PULL = 'https://github.com/shop/api/pull/7';
const content = (text, files = []) => readContent({ text, files });

test.each([
  [`<${PULL}/files?diff=split#r1> and <${PULL}|this>`, [PULL]],
  [
    '<https://bitbucket.org/shop/api/pull-requests/7/diff>',
    ['https://bitbucket.org/shop/api/pull-requests/7'],
  ],
  ['<https://example.com/git/shop/pulls/pulls/7>', ['https://example.com/git/shop/pulls/pulls/7']],
  ['<https://github.com/shop/api/issues/7>', []],
])('%s names %j', async (text, urls) => {
  expect(targetsIn(await content(text)).map(({ url }) => url)).toEqual(urls);
});

test('a screenshot is no snippet', async () => {
  const files = [
    { id: 'F1', mimetype: 'image/png' },
    { id: 'F2', mimetype: 'text/plain' },
  ];
  expect(targetsIn(await content('', files))).toMatchObject([{ file: { id: 'F2' } }]);
});

test.each([
  [`is <${PULL}> safe?`, true, false, 'review'],
  [`is <${PULL}> safe?`, true, true, 'converse-or-review'],
  [`<${PULL}>`, true, true, 'review'],
  [`please review <${PULL}|this one>`, true, true, 'review'],
  ['```let a = 1;```', true, true, 'review'],
  ['yes, like this: ```mean([])```', true, true, 'converse-or-review'],
  ['pushed a fix, please re-review', true, true, 'converse-or-review'],
  ['can you review the latest push', true, true, 'converse-or-review'],
  ['can you review the PR above before lunch?', true, false, 'review-or-ask'],
  ['', true, false, 'review'],
  ['could you please review this?', true, true, 'review'],
  ['again, please', true, true, 'review'],
  ['thoughts?', true, false, 'review'],
  ['again, this is on purpose', true, true, 'converse'],
  ['thanks', true, true, 'converse'],
  ['can you review this before Friday?', true, false, 'review-or-ask'],
  ['what do you think of a retry?', true, true, 'converse'],
  ['review comments like this one are wrong', true, true, 'converse'],
  [`see <${PULL}>`, false, true, 'converse'],
  [`see <${PULL}>`, false, false, 'ignore'],
  ['how do we round prices?', true, false, 'ask'],
  ['here <https://example.com/a?b=1>', true, false, 'review'],
  ['tell me about prices', true, false, 'review-or-ask'],
])('%j, with a mention: %s, and a summary: %s, means %s', async (text, mentionsBot, hasSummary, plan) => {
  expect(planFor({ ...(await content(text)), mentionsBot }, hasSummary)).toBe(plan);
});

test.each([
  [`on purpose, see <${PULL}>`, 'reject', true],
  ['yes: ```mean([])```', 'answer', true],
  ['would this do? ```let a = 1;```', 'question', true],
  [`is <${PULL}> safe?`, 'question', false],
  ['can you review the latest push?', 'question', false],
  ['fixed: ```let a = 1;```', 'accept', false],
  [`and here is <${PULL}>`, 'other', false],
])('%j, read as %s, is talk: %s', async (text, intent, expected) => {
  expect(isTalk(await content(text), intent)).toBe(expected);
});

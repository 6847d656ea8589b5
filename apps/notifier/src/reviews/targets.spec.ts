import { readContent } from '@precedent/slack';
import { planFor, targetsIn } from './targets.js';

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
  [`is <${PULL}> safe?`, true, true, 'review'],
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

import { TrackedFinding } from '@precedent/contracts';
import * as fc from 'fast-check';
import { aFinding, aFullReview, aReview, aReviewSaying } from '../../test/reviews.js';
import { lengthOf } from './blocks.js';
import { escaped, link } from './mrkdwn.js';
import { renderSlackReply } from './render-reply.js';
import { renderSlackAnnouncement, renderSlackSummary } from './render-summary.js';

const textsOf = ({ blocks }) =>
  blocks
    .flatMap((block) => (block.type === 'actions' ? [] : (block.elements ?? block.text)))
    .map(({ text }) => text);
const shown = (post) => textsOf(post).join('\n');
const buttonsOf = ({ blocks }) =>
  blocks.flatMap((block) => (block.type === 'actions' ? block.elements.map(({ text }) => text.text) : []));
const many = (count, fields = {}) =>
  Array.from({ length: count }, (_, at) => aFinding({ id: `f${at}`, ...fields }));
const PULL = { ref: { host: 'github', owner: 'shop', name: 'cart', number: 7 }, head: 'abcdef0123' };

test('a summary has the tally, the verdict, each finding with its comment and precedent, and the page', () => {
  const post = renderSlackSummary(
    { ...aFullReview(), pull: PULL },
    {
      standings: [{ id: '3f9a1c07d2e4', state: 'open', url: 'https://example.com/c/1' }],
      pullUrl: 'https://example.com/c/2',
      consoleUrl: 'https://console.example.com',
    },
  );
  expect(shown(post)).toMatchSnapshot();
  expect(buttonsOf(post)).toEqual(['Accept', 'Reject', 'Accept', 'Reject', 'Accept', 'Reject']);
});

test.each([
  [{ state: 'open', opinion: 'accepted' }, '_Accepted_', ['Reject']],
  [{ state: 'open', opinion: 'disputed' }, '_Disputed in this thread_', ['Accept', 'Reject']],
  [{ state: 'rejected' }, 'Nothing that this review found is still open.', ['Accept']],
  [{ state: 'fixed' }, '_✅ Fixed_', []],
])('a finding that is %j shows %j, and offers %j', (standing, text, buttons) => {
  const post = renderSlackSummary(aReview({ findings: many(1) }), { standings: [{ id: 'f0', ...standing }] });
  expect([shown(post), buttonsOf(post)]).toEqual([expect.stringContaining(text), buttons]);
});

test('findings that do not fit are counted, and the most severe are kept', () => {
  const findings = [
    ...many(60, { severity: 'minor' }),
    aFinding({ severity: 'blocker', title: 'The worst' }),
  ];
  const post = renderSlackSummary(aReview({ findings }), { standings: [] });
  const left = 61 - buttonsOf(post).length / 2;
  expect(textsOf(post)[1]).toContain('The worst');
  expect(shown(post)).toContain(`${left} more findings did not fit here. Send a smaller part`);
});

test("an announcement, and a finding of an earlier push, give none of a model's prose", () => {
  const finding = aFinding({ impact: 'As in your last three pull requests.' });
  const tracked = TrackedFinding.parse({ ...finding, state: 'open', quoteDigest: '' });
  const posts = [
    renderSlackAnnouncement(aReview({ findings: [finding], questions: ['Your last three?'] }), {
      standings: [],
    }),
    renderSlackSummary(aReview({ pull: { ...PULL, tracking: { findings: [tracked] } } }), { standings: [] }),
  ];
  for (const post of posts) {
    expect(shown(post)).toContain(finding.title);
    expect(JSON.stringify(post)).not.toContain('last three');
  }
});

test.each([
  ['a <b> & c', 99, 'a &lt;b&gt; &amp; c'],
  ['ab<cd', 5, 'ab…'],
  ['a😀😀', 3, 'a…'],
  ['@here', 99, '@\u200bhere'],
])('%j in %d characters is %j', (text, room, expected) => {
  expect(escaped(text, room)).toBe(expected);
});

test.each([
  ['https://example.com/a?b=1&c=|@here>', '<https://example.com/a?b=1&amp;c=%7C%40here%3E|it>'],
  ['javascript:alert(1)', 'it'],
  ['https://user:word@example.com/', 'it'],
])('a link to %s is %s', (url, expected) => {
  expect(link('it', url, 10)).toBe(expected);
});

test("whatever a review says, it stays text and within Slack's limits", () => {
  const pieces = [
    '<!channel>',
    '<@U1>',
    '@everyone',
    '<https://example.com|x>',
    '&',
    '```',
    '`',
    '\n```\n',
    '😀',
    'a ',
    '\u202e',
  ];
  const hostile = fc
    .tuple(fc.array(fc.constantFrom(...pieces), { minLength: 1 }), fc.constantFrom(1, 12, 150))
    .map(([parts, times]) => parts.join('').repeat(times));
  return fc.assert(
    fc.property(hostile, fc.constantFrom(1, 8, 30), (text, count) => {
      const review = aReviewSaying(text);
      for (const field of ['findings', 'problems', 'notices', 'questions', 'withheld', 'files'])
        review[field] = Array(count).fill(review[field][0]);
      const context = { standings: [], notes: [text] };
      const citations = Array(count).fill({ label: text, quote: text });
      for (const post of [
        renderSlackSummary(review, context),
        renderSlackAnnouncement(review, context),
        renderSlackReply(text, citations),
      ]) {
        expect([post.blocks.length <= 50, lengthOf(post.blocks) <= 12_000]).toEqual([true, true]);
        for (const each of [post.text, ...textsOf(post)]) {
          expect(each).not.toMatch(/[<>\u202e]|@everyone|\p{Cs}|^$/u);
          expect(each.length).toBeLessThanOrEqual(3000);
        }
      }
    }),
    { numRuns: 40, seed: 5 },
  );
});

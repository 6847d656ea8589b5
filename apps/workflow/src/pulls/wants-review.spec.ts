import { wantsReview } from './wants-review.js';

const pull = {
  state: 'open',
  isDraft: false,
  author: { isBot: false },
  head: 'abc123',
  target: { branch: 'main' },
};
const requested = { reviewId: 'r', head: 'abc123def', target: 'main' };

test.each([
  ['a new pull request', true, {}],
  ['a draft', false, { pull: { isDraft: true } }],
  ['a draft, where they are wanted', true, { pull: { isDraft: true }, settings: { reviewDrafts: true } }],
  ['a draft with a summary of an earlier push', true, { pull: { isDraft: true }, postedHead: 'fff000' }],
  ['a draft with a summary of its head', false, { pull: { isDraft: true }, postedHead: 'abc123def' }],
  ["a bot's", false, { pull: { author: { isBot: true } } }],
  ['a merged one', false, { pull: { state: 'merged' } }],
  ['one whose head has been asked for', false, { requested }],
  ['one whose summary is of its head', false, { postedHead: 'abc123def' }],
  ['one with a new head', true, { requested, pull: { head: 'fff000' } }],
  ['one with a new target', true, { requested, pull: { target: { branch: 'release' } } }],
])('%s wants a review: %s', (_, wanted, given) => {
  const state = { handled: [], requested: given.requested };
  expect(wantsReview({ ...pull, ...given.pull }, state, given.postedHead, given.settings ?? {})).toBe(wanted);
});

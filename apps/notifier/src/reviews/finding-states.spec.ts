import { afterOpinion, afterPosting, isAllFixed } from './finding-states.js';

const job = (states: string[], fields = {}) => ({
  url: 'https://example.com/shop/api/pull/7',
  listed: states.map((_, at) => `f${at}`),
  standings: states.map((state, at) => ({ id: `f${at}`, state })),
  ...fields,
});

test.each([
  ['one fixed and one rejected', true, [job(['fixed', 'rejected'])]],
  ['one fixed and one open', false, [job(['fixed', 'open'])]],
  ['all rejected', false, [job(['rejected'])]],
  ['a fix that brought a new finding', false, [job(['fixed', 'open'], { listed: ['f0'] })]],
  ['only a fix from before the summons', false, [job(['fixed'], { listed: [] })]],
  ['one of two pull requests fixed', false, [job(['fixed']), job(['open'])]],
  ['one fixed, and one under review', false, [job(['fixed']), job([], { awaiting: 'r' })]],
  ['one fixed, beside a snippet', true, [job(['fixed']), job(['open'], { url: undefined })]],
])('%s earns a check mark: %s', (_, earned, jobs) => {
  expect(isAllFixed(jobs)).toBe(earned);
});

test.each([
  ['open', 'rejected'],
  ['fixed', 'fixed'],
])('a finding that was rejected in Slack, and is %s on its host, is %s', (onHost, state) => {
  expect(afterPosting([{ id: 'f', state: 'rejected' }], [{ id: 'f', state: onHost }])).toEqual([
    { id: 'f', state },
  ]);
});

test.each([
  [{ state: 'rejected' }, 'accept', { state: 'open', opinion: 'accepted' }],
  [{ state: 'open', opinion: 'accepted' }, 'dispute', { state: 'open', opinion: 'accepted' }],
  [{ state: 'open', opinion: 'disputed' }, 'reject', { state: 'rejected' }],
  [{ state: 'fixed' }, 'reject', { state: 'fixed' }],
])('%j, after %s, is %j', (before, opinion, after) => {
  expect(afterOpinion([{ id: 'f', ...before }], 'f', opinion)).toEqual([{ id: 'f', ...after }]);
});

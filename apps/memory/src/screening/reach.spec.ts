import { reachOf } from './reach.js';

test.each([
  undefined,
  'no',
  'Won’t fix',
  'Intentional.',
  'Nope, wrong.',
  'I disagree',
  'no thanks',
  'not relevant',
  'works as intended',
  'The list has 3 items',
  'it is awaited by the wrapper',
  'It is guarded above',
  'false positive',
  'This list is never empty',
  'We never pass an empty list',
  'xs can’t be None',
  'The caller holds the lock.',
  'Already validated in parse().',
  'It always has at least one item',
  'Not needed here',
  'Fine in this case',
  'Will do in a follow-up',
  'That is wrong, read the code again',
])('%j holds once', (reason) => {
  expect(reachOf(reason)).toBe('once');
});

test.each([
  'The proxy retries for us.',
  'We don’t want defensive null checks.',
  'We prefer raw SQL.',
  'False positive: the mesh retries all requests.',
  'Stop suggesting this, it is always a false positive',
  'We don’t write docstrings here.',
  'Fine in tests.',
  'We handle retries upstream in the mesh',
  'We never use null in this repo',
  'Our rule: errors are handled by the caller',
  'プロキシが再試行します',
])('%j holds for the kind', (reason) => {
  expect(reachOf(reason)).toBe('kind');
});

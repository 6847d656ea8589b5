import { judge } from './sameness.js';

const words = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, n) => `${prefix}${n}`).join(' ');
/** Two texts of `length` terms, with `shared` of them in common. */
const pair = (length: number, shared: number) =>
  ['a', 'b'].map((own) => `${words('both', shared)} ${words(own, length - shared)}`);

test.each([
  ['short texts that share a third', true, pair(9, 3), undefined],
  ['long texts that share a third', false, pair(30, 10), undefined],
  ['very long texts that share half', true, pair(200, 100), undefined],
  ['texts with no term in common and a close meaning', true, pair(9, 0), 0.8],
  ['texts that share a third and differ in meaning', false, pair(9, 3), 0.2],
  ['different texts with no terms at all', false, ['?', '!'], undefined],
])('%s are one issue: %s', (_, same, [a, b], cosine) => {
  expect(judge(a, b, cosine).same).toBe(same);
});

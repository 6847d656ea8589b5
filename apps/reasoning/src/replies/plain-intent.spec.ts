import { plainIntent } from './plain-intent.js';

test.each([
  ['Good catch, fixed.', 'accept'],
  ['This is intentional.', 'reject'],
  ["That wasn't intentional.", 'other'],
  ['Not done yet.', 'other'],
  ['Good point, but not needed here.', 'other'],
  ['Is this a false positive?', 'question'],
])('with no model, %j counts as %s', (text, intent) => {
  expect(plainIntent(text)).toBe(intent);
});

import { ownPath } from './own-path.js';

test.each([
  ['/reviews/r1?finding=f', '/reviews/r1?finding=f'],
  ['/memory', '/memory'],
  ['', '/reviews'],
  ['//elsewhere.test/memory', '/reviews'],
  ['/\\elsewhere.test/memory', '/reviews'],
  ['/.//elsewhere.test', '/reviews'],
  ['javascript:alert(1)', '/reviews'],
  ['/auth/link?code=theirs', '/reviews'],
])('signing in with next=%s leads to %s', (next, path) => {
  expect(ownPath(next, 'https://console.test')).toBe(path);
});

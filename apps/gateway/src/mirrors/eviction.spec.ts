import { IN_USE_MS, toEvict } from './eviction.js';

const NOW = 10 * IN_USE_MS;
const mirrors = [
  { name: 'idle', bytes: 30, usedAt: NOW - IN_USE_MS },
  { name: 'busy', bytes: 50, usedAt: NOW - IN_USE_MS + 1 },
  { name: 'oldest', bytes: 20, usedAt: 0 },
];

test.each([
  [100, []],
  [99, ['oldest']],
  [80, ['oldest']],
  [79, ['oldest', 'idle']],
  [0, ['oldest', 'idle']],
])('with room for %i bytes, %j go', (limit, evicted) => {
  expect(toEvict(mirrors, limit, NOW)).toEqual(evicted);
});

test('what a failed clone left goes once it is idle, however much room there is', () => {
  const empty = [
    { name: 'failed', bytes: 0, usedAt: 0 },
    { name: 'cloning', bytes: 0, usedAt: NOW },
  ];

  expect(toEvict(empty, 100, NOW)).toEqual(['failed']);
});

import { isForFinder } from './memory.js';

test.each([
  ['a rejection', 'rejection', [], false],
  ['a lesson from rejections alone', 'decision', [{ memoryId: 'r-1' }, { memoryId: 'r-2' }], false],
  ['a lesson that a thread bears out', 'decision', [{ memoryId: 'r-1' }, { memoryId: 'm-1' }], true],
  ['a lesson that a person taught too', 'rule', [{ memoryId: 'r-1' }, { by: 'ana' }], true],
  ['a thread', 'thread', [], true],
])('whether the search for bugs may see %s', (_, kind, evidence, expected) => {
  expect(isForFinder({ kind, evidence })).toBe(expected);
});

import { hunkAt } from './hunks.js';

const hunks = [
  { oldStart: 2, oldCount: 3, newStart: 2, newCount: 5, lines: [] },
  { oldStart: 20, oldCount: 2, newStart: 21, newCount: 0, lines: [] },
];

test.each([
  ['new', 1, undefined, undefined],
  ['new', 2, undefined, 0],
  ['new', 2, 6, 0],
  ['new', 6, 7, undefined],
  ['new', 4, 3, undefined],
  ['new', 21, undefined, undefined],
  ['old', 5, undefined, undefined],
  ['old', 21, undefined, 1],
  ['old', 4, 20, undefined],
])('on the %s side, lines %s to %s lie in hunk %s', (side, line, endLine, index) => {
  expect(hunkAt(hunks, side, line, endLine)).toBe(hunks[index]);
});

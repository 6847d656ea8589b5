import { codeAround } from './code-around.js';

const file = (name, body) => ['import os', `def ${name}():`, `    ${body}`, 'def other():', '    pass'];
const before = 'def total():\n    return 1';

test.each([
  [
    'an edited function',
    file('total', 'return 2'),
    '+    return 1',
    { before, after: 'def total():\n    return 2' },
  ],
  ['a renamed one', file('sum', 'return 1'), undefined, { before, after: 'def sum():\n    return 1' }],
  ['a file that is gone', undefined, undefined, { before }],
  ['a line other than the one that was quoted', file('total', 'return 2'), '+    return 9', undefined],
])('%s', async (_, after, hunk, expected) => {
  expect(await codeAround({ path: 'a.py', line: 3, hunk }, file('total', 'return 1'), after)).toEqual(
    expected,
  );
});

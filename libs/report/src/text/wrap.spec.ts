import { expect, it } from '@jest/globals';
import { fold, wrap } from './wrap.js';

it.each([
  ['breaks at spaces', 'one two three four', ['one two', 'three four']],
  ['keeps line breaks and indentation', 'one\n\n  two', ['one', '', '  two']],
  ['keeps a long path whole', 'in src/shop/cart/total.ts now', ['in', 'src/shop/cart/total.ts', 'now']],
  ['breaks wide characters by their columns', '購物車的總額不對', ['購物車的總', '額不對']],
  ['gives one empty line for no text', '', ['']],
])('wrap %s', (_, text, lines) => {
  expect(wrap(text, 10)).toEqual(lines);
});

it.each([
  ['abcd', 1, ['abcd']],
  ['abcde', 1, ['abc…']],
  ['\tabcde', 3, ['    ', 'abcd', 'e']],
  ['😀😀😀😀😀', 2, ['😀😀', '😀…']],
])('folds %j into at most %d rows', (code, maxRows, rows) => {
  expect(fold(code, 4, maxRows)).toEqual(rows);
});

import { expect, it } from '@jest/globals';
import { printable, printableName } from './printable.js';

it.each([
  ['a colour escape', '\x1b[31mred', '<U+001B>[31mred'],
  ['an eight-bit escape', '\x9b2J', '<U+009B>2J'],
  ['a carriage return that would overwrite a line', 'bad\rgood', 'bad<U+000D>good'],
  ['bidi controls', 'a\u202eb\u2066c', 'a<U+202E>b<U+2066>c'],
  ['invisible characters', 'a\u200bb\u{e0041}', 'a<U+200B>b<U+E0041>'],
  ['half of a surrogate pair', 'a\ud83d', 'a<U+D83D>'],
])('spells out %s', (_, text, shown) => {
  expect(printable(text)).toBe(shown);
});

it.each(['a\tb\nc', 'naïve 購物車 שלום', '👩\u200d💻', 'می\u200cخواهم'])('leaves %j alone', (text) => {
  expect(printable(text)).toBe(text);
});

it('reads CRLF as a line break', () => {
  expect(printable('a\r\nb')).toBe('a\nb');
});

it('keeps a name on one line', () => {
  expect(printableName('a\nb\t.ts')).toBe('a<U+000A>b<U+0009>.ts');
});

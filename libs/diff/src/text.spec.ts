import { decodeStrictly, decodeText, isGarbled, splitLines } from './text.js';

const TEXT = 'const café = "€5 😀"; // a line that is mostly plain\n';
const utf16le = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT), 'utf-8'],
  ['UTF-8 with a BOM', Buffer.from(`\uFEFF${TEXT}`), 'utf-8'],
  ['UTF-16LE with a BOM', utf16le(`\uFEFF${TEXT}`), 'utf-16le'],
  ['UTF-16BE with a BOM', utf16le(`\uFEFF${TEXT}`).swap16(), 'utf-16be'],
])('decodes %s', (_, bytes, encoding) => {
  expect(decodeText(bytes)).toEqual({ text: TEXT, encoding });
});

test.each([
  ['Latin-1', 'e9'],
  ['GBK', 'd6d0cec4'],
  ['Shift-JIS', '93fa967b'],
])('marks a line of %s as garbled, and leaves the others alone', (_, hex) => {
  const bytes = Buffer.concat([Buffer.from('naïve\n"'), Buffer.from(hex, 'hex'), Buffer.from('"\nend')]);
  const { text, garbledLine } = decodeText(bytes);
  expect([garbledLine, text.split('\n').map(isGarbled)]).toEqual([2, [false, true, false]]);
  expect(() => decodeStrictly('rules.jsonl', bytes)).toThrow('rules.jsonl, line 2: not UTF-8');
});

test('a replacement character that was saved as such is text like any other', () => {
  expect(decodeStrictly('export.jsonl', Buffer.from('a\uFFFD'))).toBe('a\uFFFD');
});

test.each([
  ['a PNG', Buffer.from('89504e470d0a1a0a0000000d4948445200000010', 'hex')],
  ['zeros', Buffer.alloc(64)],
  ['small 16-bit numbers', Buffer.from(Uint16Array.from({ length: 127 }, (_, i) => i + 1).buffer)],
  ['UTF-32', Buffer.from('fffe00006100000062000000', 'hex')],
])('takes %s for binary', (_, bytes) => {
  expect(decodeText(bytes)).toBeUndefined();
});

test.each([
  ['', []],
  ['\n', ['']],
  ['a', ['a']],
  ['a\n\n', ['a', '']],
  ['a\r\nb\r\n', ['a', 'b']],
  ['a\rb\fc\u2028d\n', ['a\rb\fc\u2028d']],
  ['\uFEFFa\n\uFEFFb', ['a', '\uFEFFb']],
])('splits %j into %j', (text, lines) => {
  expect(splitLines(text)).toEqual(lines);
});

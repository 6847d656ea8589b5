import { decodeText, splitLines } from './text.js';

const TEXT = 'const café = "€5 😀"; // a line that is mostly plain\n';
const utf16le = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT), 'utf-8'],
  ['UTF-8 with a BOM', Buffer.from(`\uFEFF${TEXT}`), 'utf-8'],
  ['UTF-16LE with a BOM', utf16le(`\uFEFF${TEXT}`), 'utf-16le'],
  ['UTF-16BE with a BOM', utf16le(`\uFEFF${TEXT}`).swap16(), 'utf-16be'],
  ['UTF-16LE without a BOM', utf16le(TEXT), 'utf-16le'],
  ['UTF-16BE without a BOM', utf16le(TEXT).swap16(), 'utf-16be'],
])('decodes %s', (_, bytes, encoding) => {
  expect(decodeText(bytes)).toEqual({ text: TEXT, encoding });
});

test('reads a line that is not UTF-8 as Windows-1252, and leaves the others alone', () => {
  const bytes = Buffer.concat([Buffer.from('naïve\n'), Buffer.from([0x93, 0xe9, 0x80, 0x94])]);
  expect(decodeText(bytes)).toEqual({ text: 'naïve\n“é€”', encoding: 'windows-1252' });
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

import { webAddress } from '../ui/format.js';
import { spellHidden } from './hidden-characters.js';
import { loadHighlighter } from './highlight.js';

test.each([
  ['a\u202Eb\u200B', 'a<U+202E>b<U+200B>'],
  ['\u001B[2J\r', '<U+001B>[2J<U+000D>'],
  ['\u3164 = x\uFE0F\u{E0041}', '<U+3164> = x<U+FE0F><U+E0041>'],
  ['\tשלום ⚠\uFE0F\n', '\tשלום ⚠\uFE0F\n'],
])('invisible characters in %j are spelled out', (text, spelled) => {
  expect(spellHidden(text)).toBe(spelled);
});

test('highlighting colours the code and never changes it', async () => {
  const lines = ['/* one', 'two */ const a = `<b>${c}`;', '', `'${'x'.repeat(600)}`, 'a\rb'];
  const tokens = (await loadHighlighter('src/a.ts'))(lines);
  expect(tokens.map((line) => line.map(({ text }) => text).join(''))).toEqual(lines);
  expect(tokens[1]).toContainEqual({ text: 'two */', kind: 'comment' });
  expect(tokens[1]).toContainEqual({ text: 'const', kind: 'keyword' });
  expect(await loadHighlighter('LICENSE')).toBeNull();
});

test('only a web address becomes a link', () => {
  expect(
    ['https://host.test/a', ' javascript:alert(1)', 'data:text/html,x', '/api/session'].map(webAddress),
  ).toEqual(['https://host.test/a', undefined, undefined, undefined]);
});

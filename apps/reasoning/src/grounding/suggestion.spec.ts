import { safeSuggestion } from './suggestion.js';

const at = (original: string, fields = {}) => ({
  side: 'new',
  whole: true,
  lines: original.split('\n').map((text) => ({ text })),
  ...fields,
});

test.each([
  ['as written', '    b = "\\n"', at('    a'), '    b = "\\n"'],
  ['with its lost indentation', 'b', at('\t\ta'), '\t\tb'],
  ['with every line indented', 'if x:\n    b\nc', at('    a'), '    if x:\n        b\n    c'],
  ['without a fence around it', '```ts\nb\n```', at('a'), 'b'],
  ['with a fence that is the code', '```sh\nb\n```', at('```\nb\n```'), '```sh\nb\n```'],
  ['not when its indentation is in doubt', 'if x:\n    b', at('    a'), undefined],
  ['not for a part of a line', 'b', at('f(a)', { whole: false }), undefined],
  ['not for a removed line', 'b', at('a', { side: 'old' }), undefined],
  ['not over a secret', 'k = env.K', at('k = "[REDACTED:GitHub token]"'), undefined],
  ['not over a line that did not decode', 'f(b)', at('f(a) // \uFFFD\uFFFD'), undefined],
  ['not with text that did not decode', 'f("\uFFFD")', at('f(a)'), undefined],
  ['not over data that was left out', 'f(b)', at('f("[OMITTED:encoded data]")'), undefined],
  ['not when it changes nothing', 'a', at('  a'), undefined],
  ['not when it is empty', '', at('a'), undefined],
])('a suggestion is offered %s', (_, suggestion, place, expected) => {
  expect(safeSuggestion(suggestion, place)).toBe(expected);
});

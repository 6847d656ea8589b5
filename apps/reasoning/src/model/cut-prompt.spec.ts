import { isPromptCut } from './cut-prompt.js';

const code = (characters) => 'const total = price(item) * count;\n'.repeat(characters / 35);
const asking = (text, system = '') => ({
  system,
  turns: [{ role: 'user', text }],
  tools: [],
  mayUseTools: true,
});
const SYSTEM = code(7000);

test.each([
  ["Ollama's default", code(56_000), 2050, true],
  ['half of a large window', code(100_000), 16_386, true],
  ['a full window that held most of it', code(42_000), 8192, true],
  ['a window of an odd size', code(56_000), 6789, true],
  ['half of the smallest window', code(9000), 1026, true],
  ['a window of a round size', code(56_000), 8000, true],
  ['Chinese', '订单的总价不能为负数，否则退款会失败。\n'.repeat(1500), 2050, true],
  ['a usual tokenizer', code(56_000), 14_100, false],
  ['a usual tokenizer, at a round count by chance', code(32_768), 8192, false],
  ['a very dense tokenizer', code(56_000), 9400, false],
  ['deep indentation', `${' '.repeat(80)}x\n`.repeat(1000), 3100, false],
  ['ruled lines', `// ${'='.repeat(117)}\n`.repeat(500), 2100, false],
  ['a count that is rounded down', code(11_900), 2000, false],
])('%s', (_, text, counted, isCut) => {
  expect(isPromptCut(asking(text), counted)).toBe(isCut);
});

test.each([0, 1, 10, 100, 1000])('a count of %i is too small for any window, and says nothing', (counted) => {
  expect(isPromptCut(asking(code(56_000)), counted)).toBe(false);
});

test('a count may leave out a cached system prompt, unless it is the size of a window', () => {
  const request = asking(code(6000), SYSTEM);
  expect([isPromptCut(request, 1510), isPromptCut(request, 2050)]).toEqual([false, true]);
});

test('a count to which the server has cut before gives away even a slight cut', () => {
  const request = asking(code(14_000));
  expect([isPromptCut(request, 3333), isPromptCut(request, 3333, { cutTo: 3333 })]).toEqual([false, true]);
});

test.each([
  ['grows with the results', 10_111, 12_111, true, false],
  ['stops at the limit', 10_111, 10_240, true, true],
  ['loses the code', 10_111, 3811, true, true],
  ['loses only the tools, in the last round', 10_111, 11_011, false, false],
  ['leaves out what was cached', 10_111, 2111, true, false],
  ['is rounded', 10_000, 11_000, true, false],
  ['is always the same', 20_000, 20_000, true, false],
  ['stays at a window that is too small', 10_240, 10_240, true, true],
])('a count that %s', (_, before, counted, mayUseTools, isCut) => {
  const request = asking(code(31_500), SYSTEM);
  const turns = [...request.turns, { role: 'tools', results: [{ text: code(8000) }] }];
  const earlierRound = { request, counted: before };

  expect(isPromptCut({ ...request, turns, mayUseTools }, counted, { earlierRound })).toBe(isCut);
});

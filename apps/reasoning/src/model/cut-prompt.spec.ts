import { isPromptCut } from './cut-prompt.js';

const code = (characters) => 'const total = price(item) * count;\n'.repeat(characters / 35);
const asking = (text) => ({ system: '', turns: [{ role: 'user', text }], tools: [], mayUseTools: true });

test.each([
  ["Ollama's default", code(56_000), 2050, true],
  ['half of a large window', code(100_000), 16_386, true],
  ['a full window that held most of it', code(42_000), 8192, true],
  ['a window of an odd size', code(56_000), 6789, true],
  ['a short question', code(3500), 300, true],
  ['Chinese', '订单的总价不能为负数，否则退款会失败。\n'.repeat(1500), 2050, true],
  ['a usual tokenizer', code(56_000), 14_100, false],
  ['a usual tokenizer, at a round count by chance', code(32_768), 8192, false],
  ['a very dense tokenizer', code(56_000), 9400, false],
  ['deep indentation', `${' '.repeat(80)}x\n`.repeat(1000), 3100, false],
  ['ruled lines', `// ${'='.repeat(117)}\n`.repeat(500), 2100, false],
  ['a server that does not count', code(56_000), 0, false],
])('%s', (_, text, counted, isCut) => {
  expect(isPromptCut(asking(text), counted)).toBe(isCut);
});

test('a count to which the server has cut before gives away even a slight cut', () => {
  const request = asking(code(14_000));
  expect([isPromptCut(request, 3333), isPromptCut(request, 3333, { cutTo: 3333 })]).toEqual([false, true]);
});

test.each([
  ['grows with the results', 11_100, true, false],
  ['stays at the limit', 10_100, true, true],
  ['loses a message', 9100, true, true],
  ['loses only the tools, in the last round', 10_400, false, false],
])('a count that %s', (_, counted, mayUseTools, isCut) => {
  const request = asking(code(35_000));
  const turns = [...request.turns, { role: 'tools', results: [{ text: code(3500) }] }];
  const earlierRound = { request, counted: 10_100 };

  expect(isPromptCut({ ...request, turns, mayUseTools }, counted, { earlierRound })).toBe(isCut);
});

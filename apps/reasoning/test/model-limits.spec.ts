import { changedLinesIn, isRefuting, quoteEveryFile, tokensOf } from '@precedent/testing';
import { Harness } from './harness.js';

const bench = new Harness();
const steps = (name, count) =>
  Array.from({ length: count }, (_, n) => `${name} step ${n} calls the server (${n * 7})\n`).join('');
const failed = ({ files }) => files.filter(({ status }) => status === 'failed').map(({ path }) => path);

test('a prompt that the server cuts is read again in parts, until the model has seen every line', async () => {
  bench.write({ 'a.txt': steps('first', 700), 'b.txt': steps('second', 50) });
  const seen = new Set();
  bench.model.script = (call) => {
    if (tokensOf(call).input > 4096)
      return { answer: { findings: [], questions: [] }, tokens: { input: 2050, output: 9 } };
    for (const { path, side, line } of changedLinesIn(call.prompt)) seen.add(`${path} ${side} ${line}`);
    return quoteEveryFile(call);
  };

  expect(await bench.review({ depth: 'fast' })).toMatchObject({
    status: 'complete',
    findings: expect.arrayContaining([expect.objectContaining({ path: 'src/cart.ts' })]),
    notices: expect.arrayContaining([expect.stringMatching(/smaller parts.*OLLAMA_CONTEXT_LENGTH/)]),
  });
  expect(seen.size).toBe(752);
});

test('what cannot be read whole is not cached, and a refuter whose prompt was cut refutes nothing', async () => {
  bench.write({ 'a.txt': steps('first', 100) });
  const tokens = { input: 1026, output: 9 };
  bench.model.script = () => ({ answer: { findings: [], questions: [] }, tokens });
  expect(await bench.review()).toMatchObject({
    status: 'failed',
    problems: [expect.stringContaining('context window')],
  });

  bench.model.script = (call) =>
    isRefuting(call)
      ? { answer: { refuted: [{ finding: 'F1', reason: 'Fine.' }] }, tokens }
      : quoteEveryFile(call);
  expect(await bench.review()).toMatchObject({ status: 'partial', findings: [{}, {}] });
});

test.each([
  ['refused', { stop: 'refusal', refusalCategory: 'cyber' }, 'category: cyber'],
  ['cut off', { stop: 'max_tokens' }, 'PRECEDENT_MAX_OUTPUT_TOKENS'],
  ['too long', { status: 400, message: 'prompt is too long' }, 'PRECEDENT_BUNDLE_TOKENS'],
])('a bundle that is %s loses only the file that causes it', async (_, reply, named) => {
  bench.write({ 'a.txt': 'one\n', 'b.txt': 'culprit\n', 'c.txt': 'three\n' });
  bench.model.script = (call) => (call.prompt.includes('culprit') ? reply : quoteEveryFile(call));
  const review = await bench.review({ depth: 'fast' });

  expect(review).toMatchObject({ status: 'partial', problems: [expect.stringContaining(named)] });
  expect([failed(review), review.findings.length]).toEqual([['b.txt'], 3]);
});

test.each([
  ['budget', { costUsd: 0.15 }, undefined, 'budget of $0.15'],
  ['daily cap', {}, '0.15usd', 'daily cap of $0.15'],
])(
  'a %s with no room for the longest answer allows a short one, and is named if that is cut off',
  async (_, budget, cap, named) => {
    bench.config = { ...bench.config, depth: 'fast', budget: { ...bench.config.budget, ...budget } };
    bench.env.PRECEDENT_DAILY_CAP = cap;
    bench.model.script = () => ({ stop: 'max_tokens' });

    expect((await bench.review()).problems).toEqual([expect.stringContaining(named)]);
    expect(bench.model.calls).toHaveLength(1);
  },
);

test('where only the definitions beside a small edit make the prompt too long, it is read with fewer', async () => {
  const rates = `function rate(n) {\n${'  if (n === 1) return lookUp(n, "culprit");\n'.repeat(150)}}\n`;
  const padding = '// A note.\n'.repeat(60);
  const file = (factor) =>
    `${padding}${rates}${padding}export function tax(n) {\n  return rate(n) * ${factor};\n}\n`;
  bench.base['tax.ts'] = file(1);
  bench.edits = { 'tax.ts': file(2) };
  bench.env.PRECEDENT_BUNDLE_TOKENS = '6000';
  bench.model.script = (call) => (call.prompt.includes('culprit') ? { status: 413 } : quoteEveryFile(call));

  expect(await bench.review({ depth: 'fast' })).toMatchObject({
    status: 'complete',
    findings: [{ path: 'tax.ts' }],
    notices: expect.arrayContaining([expect.stringContaining('smaller parts')]),
  });
});

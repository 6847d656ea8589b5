import { globSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytesUnder, isRefuting, startFakeGitHub, tempDir, TestRepo } from '@precedent/testing';
import { edit, isJudging, NO_TIMEOUT, ONE_SHORT, reviewsAndJudges, TOKENS, writeRows } from './eval-bench.js';
import { BUGGY_CART, CART, Workbench } from './workbench.js';

const bench = new Workbench();
const CHARGE =
  'export async function charge(url) {\n  console.log(url);\n  return fetch(url, { request });\n}\n';
const rule = (word) =>
  `# Outbound requests\n\nIn src/charge.ts, charge must not return a bare fetch of a url: every request ${word}.\n`;

beforeEach(() => {
  bench.model.script = reviewsAndJudges;
});

async function evaluate(file, ...flags) {
  const before = bench.model.calls.length;
  const { status, stdout, stderr } = await bench.run(['eval', 'reviews', file, '--format', 'json', ...flags]);
  return { ...JSON.parse(stdout || '{}'), status, stderr, calls: bench.model.calls.slice(before) };
}

const causesIn = ({ failures }) => Object.fromEntries(failures.map(({ id, cause }) => [id, cause]));

function cartRow(id = 'cart') {
  const repo = new TestRepo({ 'src/cart.ts': CART });
  const [base, head] = [repo.git('rev-parse', 'HEAD').trim(), repo.commit({ 'src/cart.ts': BUGGY_CART })];
  return { id, repo: repo.dir, base, head, golden: [ONE_SHORT] };
}

test('a run is scored, sees only the past, resumes for nothing, and replays elsewhere with no key', async () => {
  const repo = new TestRepo({ 'src/cart.ts': CART, 'CONTRIBUTING.md': rule('needs a timeout') });
  const fork = repo.git('rev-parse', 'HEAD').trim();
  const head = repo.branch('topic').commit({ 'src/cart.ts': BUGGY_CART, 'src/charge.ts': CHARGE });
  repo.git('checkout', '--quiet', '-b', 'later', fork);
  const base = repo.commit({ 'CONTRIBUTING.md': rule('follows FUTURE advice') });
  const machine = (path) => {
    const dir = tempDir();
    repo.git('clone', '--quiet', '--bare', '.', join(dir, 'clones', path));
    const golden = [
      { text: ONE_SHORT, path: 'src/cart.ts', startLine: 3, endLine: 3 },
      NO_TIMEOUT,
      'Unseen',
      'Also',
    ];
    return writeRows(dir, [
      { id: 'acme/shop#7', repo: 'acme/shop', base, head, golden, negative: ['The address is logged'] },
    ]);
  };
  const memories = writeRows(
    tempDir(),
    [
      { text: 'In charge, fetch of a url is PAST practice.', path: 'src/charge.ts', createdAt: '2020-01-01' },
      {
        text: 'In charge, fetch of a url is FUTURE practice.',
        path: 'src/charge.ts',
        createdAt: '2999-01-01',
      },
    ],
    'memories.jsonl',
  );
  await bench.import(
    [{ text: 'In charge, fetch of a url is PRIVATE.' }],
    '--scope',
    'evaluation',
    '--no-model',
  );
  const home = bytesUnder(bench.env.PRECEDENT_HOME);
  const [file, recording] = [machine('acme/shop'), join(tempDir(), 'run')];
  const record = (...flags) => evaluate(file, '--record', recording, '--memory', memories, ...flags);

  const first = await record();
  const figures = {
    rows: { selected: 1, scored: 1, failed: 0, recalled: 1 },
    withMemory: {
      findings: 3,
      matched: 2,
      knownWrong: 1,
      precision: 2 / 3,
      recall: 0.5,
      f1: 4 / 7,
      costUsd: 0.105,
    },
    withoutMemory: { findings: 2, matched: 1, precision: 0.5, recall: 0.25, f1: 1 / 3, costUsd: 0.042 },
    judge: { modelCalls: 1, costUsd: 0.021 },
  };
  expect(first).toMatchObject({ status: 0, paidUsd: 0.168, ...figures });
  const prompts = first.calls.map(({ system, prompt }) => system + prompt).join();
  expect(prompts).toContain('PAST');
  expect(prompts).not.toMatch(/FUTURE|PRIVATE/);
  expect(first.calls.filter((call) => !isJudging(call) && call.prompt.includes('Unseen'))).toEqual([]);
  expect(bytesUnder(bench.env.PRECEDENT_HOME)).toEqual(home);
  expect(bytesUnder(recording).includes(bench.env.ANTHROPIC_API_KEY)).toBe(false);

  expect(await record()).toMatchObject({ status: 0, paidUsd: 0, calls: [], ...figures });
  const mixed = await record('--judge-model', 'claude-opus-5-5');
  expect(mixed).toMatchObject({ status: 2, calls: [], stderr: expect.stringContaining('judgeModel was') });

  bench.env = { PRECEDENT_HOME: tempDir(), PRECEDENT_DEPTH: 'fast' };
  const elsewhere = machine('shop.git');
  const replay = (...flags) => evaluate(elsewhere, '--replay', recording, '--memory', memories, ...flags);
  const clean = { status: 0, paidUsd: 0, calls: [], ...figures };
  expect(await replay('--check')).toMatchObject({ ...clean, replay: { reworded: 0, regressions: [] } });

  // As if the prompts had since been reworded, and the product had begun to lose a finding.
  const [withMemory, withoutMemory] = globSync(join(recording, 'rows/*/*.jsonl')).sort();
  edit(withMemory, (text) => text.replaceAll('"request":"', '"request":"old'));
  edit(withoutMemory, (text) =>
    text.replace(
      '\\"refuted\\":[]',
      '\\"refuted\\":[{\\"finding\\":\\"F1\\",\\"reason\\":\\"No.\\"},{\\"finding\\":\\"F2\\",\\"reason\\":\\"No.\\"}]',
    ),
  );
  const fallen = await replay('--check');
  expect(fallen).toMatchObject({ status: 1, withMemory: figures.withMemory, replay: { reworded: 5 } });
  expect(fallen.stderr).toContain('Without memory, recall fell from 0.250 to 0.000.');

  rmSync(withMemory);
  expect(await replay()).toMatchObject({
    status: 1,
    withMemory: { recall: null },
    failures: [{ cause: 'not-recorded' }],
  });
});

test('failures of infrastructure are no misses, and running again pays only for what is missing', async () => {
  const row = cartRow();
  const dir = tempDir();
  mkdirSync(join(dir, 'diffs'));
  writeFileSync(join(dir, 'diffs', 'acme-shop-2.diff'), bench.repo.git('diff'));
  const file = writeRows(dir, [
    row,
    { id: 'acme/shop#2', base: null, head: null, golden: [ONE_SHORT, 'Unseen'] },
    { ...row, id: 'far', repo: 'acme/absent' },
    { ...row, id: 'gone', head: 'f'.repeat(40) },
    { ...row, id: 'idle', head: row.base },
    { id: 'bare', golden: [] },
  ]);
  const only = (...flags) => evaluate(file, '--ids', 'cart', ...flags);
  bench.env.PRECEDENT_MODEL_RETRIES = '0';

  expect(await only('--budget', '0.01')).toMatchObject({
    status: 1,
    calls: [],
    failures: [{ cause: 'budget' }],
  });
  bench.model.script = () => ({ answer: 'Looks fine.' });
  expect(causesIn(await only())).toEqual({ cart: 'incomplete-review' });

  bench.model.script = (call) => (isRefuting(call) ? { status: 401 } : reviewsAndJudges(call));
  expect(causesIn(await evaluate(file, '--limit', '2'))).toEqual({
    cart: 'model-outage',
    'acme/shop#2': 'not-run',
  });

  bench.model.script = (call) =>
    isJudging(call) ? { answer: { matches: [] }, tokens: TOKENS } : reviewsAndJudges(call);
  const unjudged = await only();
  expect(unjudged).toMatchObject({ status: 1, paidUsd: 0.084, failures: [{ cause: 'judge' }] });
  expect(unjudged.calls.map(isRefuting)).toEqual([true, false, true, false]);

  bench.model.script = reviewsAndJudges;
  const all = await evaluate(file);
  expect(causesIn(all)).toEqual({
    far: 'no-clone',
    gone: 'missing-commit',
    idle: 'empty-change',
    bare: 'no-diff',
  });
  expect(all).toMatchObject({
    status: 3,
    withMemory: { known: 3, matched: 2 },
    withoutMemory: { recall: 2 / 3 },
  });
  expect(all.calls.map(isJudging)).toEqual([true, false, false, true]);
  expect(all.results[0].withMemory.seconds).toBeNull();

  const { stdout } = await bench.run(['eval', 'reviews', file, '--skip', 'gone,idle']);
  expect(stdout).toMatch(/^Recall +0\.667 +0\.667$/m);
  expect(stdout).toContain('- far: no-clone: There is no clone of acme/absent.');
});

test('a pull request on a host is reviewed without its discussion, which holds the answers', async () => {
  const host = await startFakeGitHub();
  try {
    Object.assign(bench.env, host.env);
    const pull = await (await host.repository({ 'src/cart.ts': CART })).open({ 'src/cart.ts': BUGGY_CART });
    await pull.comment('maintainer', 'GIVEAWAY: one short.', { path: 'src/cart.ts', line: 3 });
    const file = writeRows(tempDir(), [{ id: 1, url: pull.url, golden: [ONE_SHORT] }]);
    const run = await evaluate(file, '--depth', 'fast');
    expect(run).toMatchObject({ status: 0, withMemory: { f1: 1 }, withoutMemory: { f1: 1 } });
    expect(JSON.stringify(run.calls)).not.toContain('GIVEAWAY');
    expect(await pull.comments()).toHaveLength(1);
  } finally {
    await host.close();
  }
});

test('mistakes are named before anything is paid', async () => {
  const dir = tempDir();
  const row = { id: 'a', golden: [] };
  for (const [rows, flags, message] of [
    [[row, row], [], 'line 2: its id is that of line 1'],
    [[{ id: 'a' }], [], 'golden must be a list'],
    [[{ ...row, base: 'abc' }], [], 'both base and head'],
    [[row], ['--ids', 'b'], 'no row for "b"'],
    [[row], ['--clones', 'nowhere'], 'no such folder'],
    [[row], ['--check'], 'give --replay'],
    [[row], ['--replay', dir], 'holds no recording'],
    [[row], ['--record', dir, '--fresh'], 'holds other files'],
    [[row], ['--judge-model', 'unpriced', '--budget', '1'], 'cannot be capped'],
  ]) {
    const refused = { status: 2, calls: [], stderr: expect.stringContaining(message) };
    expect(await evaluate(writeRows(dir, rows), ...flags)).toMatchObject(refused);
  }
  expect(readdirSync(dir)).toEqual(['bench.jsonl']);
  bench.env = {};
  expect(await evaluate(writeRows(dir, [row]))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('needs a model'),
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { draft, finds, reviewer } from '@precedent/testing';
import { Workbench } from '../workbench.js';
import { edited, FILES, PRICES, spotsTheBug } from './shop.js';

const bench = new Workbench({ ...FILES, 'src/db.ts': 'export const find = (id) => run(`SELECT ${id}`);\n' });
const review = (...args) => bench.review('--depth', 'fast', ...args);
const isMiss = async (...args) => (await review(...args)).usage.modelCalls > 0;

function cacheBytes(): string {
  const home = bench.env.PRECEDENT_HOME;
  const files = readdirSync(home).filter((name) => name.startsWith('cache.db'));
  return files.map((name) => readFileSync(join(home, name), 'latin1')).join('');
}

beforeEach(() => {
  bench.repo.git('checkout', '--', '.');
  bench.repo.write({ 'src/prices.ts': edited() });
  bench.model.script = spotsTheBug();
});

test('another scope, model, depth or config is a miss, and --no-cache replaces the entry', async () => {
  expect([await isMiss(), await isMiss('--scope', 'other'), await isMiss('--no-memory')]).toEqual([
    true,
    true,
    true,
  ]);
  expect((await bench.review('--depth', 'thorough')).usage.reuse.reused).toBe(0);
  bench.env.PRECEDENT_MODEL = 'claude-other';
  expect(await isMiss()).toBe(true);

  bench.repo.commit({
    'src/prices.ts': PRICES,
    '.precedent.yml': 'instructions:\n  - paths: ["src/**"]\n    text: Mind the tax.\n',
  });
  bench.repo.write({ 'src/prices.ts': edited() });
  expect(await isMiss()).toBe(true);

  bench.model.script = reviewer(finds());
  expect(await isMiss('--no-cache')).toBe(true);
  expect(await review()).toMatchObject({ findings: [], files: [{ status: 'cached' }] });
});

test('a memory that is added, edited or forgotten is a miss, and a verdict holds at once', async () => {
  await review();
  const memory = await bench.json('memory', 'add', 'In gross, taxOn(cents) is added, says Zanzibar.');
  bench.model.script = spotsTheBug({ citations: ['M1'], fix: 'Add it, as Zanzibar says.' });
  expect(await isMiss()).toBe(true);
  expect(await review()).toMatchObject({
    usage: { modelCalls: 0 },
    findings: [{ citations: [{ memoryId: memory.id }] }],
  });

  await bench.json(
    'memory',
    'edit',
    memory.id,
    '--text',
    'In gross, taxOn(cents) is never subtracted, says Zanzibar.',
  );
  expect(await isMiss()).toBe(true);
  expect(cacheBytes()).toContain('Zanzibar');
  await bench.json('memory', 'forget', memory.id);
  expect(cacheBytes()).not.toContain('Zanzibar');

  bench.model.script = spotsTheBug();
  const { findings, usage } = await review();
  expect([usage.modelCalls > 0, findings[0].citations]).toEqual([true, []]);
  await bench.json('feedback', findings[0].id, 'reject', '--reason', 'Prices include tax.');
  const withheld = { findings: [], withheld: [{ findingId: findings[0].id }] };
  expect(await review()).toMatchObject(withheld);
  expect(await review()).toMatchObject({ ...withheld, files: [{ status: 'cached' }] });
});

test('silence under a memory for one folder does not reach another', async () => {
  const code = 'export const gross = (cents, taxOn) => cents - taxOn(cents);\n';
  await bench.json('memory', 'add', 'In gross, taxOn(cents) is subtracted on purpose.', '--path', 'refunds/');
  bench.repo.git('checkout', '--', '.');
  bench.repo.branch('refund').commit({ 'refunds/gross.ts': code });
  bench.model.script = (call) => (call.system.includes('on purpose') ? finds() : spotsTheBug()(call));
  expect((await review('--base', 'main')).findings).toEqual([]);

  bench.repo.commit({ 'refunds/gross.ts': null, 'orders/gross.ts': code });
  expect(await isMiss('--base', 'main')).toBe(true);
});

test('what a tool returned must still hold, and a finding in that file comes back with it', async () => {
  const injection = { path: 'src/db.ts', line: 1, quote: 'run(`SELECT ${id}`)', category: 'security' };
  bench.model.script = reviewer(({ toolResults }) =>
    toolResults.length === 0
      ? { tools: [{ name: 'read_file', input: { path: 'src/db.ts' } }] }
      : finds(...(toolResults[0].includes(injection.quote) ? [draft(injection)] : [])),
  );
  const onBase = (files) => {
    bench.repo.commit({ 'src/prices.ts': PRICES, ...files });
    bench.repo.write({ 'src/prices.ts': edited() });
    return bench.review();
  };
  const first = await bench.review();

  expect(await onBase({ 'README.md': 'A shop.\n' })).toMatchObject({
    findings: first.findings,
    usage: { modelCalls: 0 },
  });
  expect(first.findings).toMatchObject([{ path: 'src/db.ts' }]);
  expect(await onBase({ 'src/db.ts': "export const find = (id) => run('SELECT ?', id);\n" })).toMatchObject({
    findings: [],
    files: [{ status: 'reviewed' }],
  });
});

test('a secret is reported every time, and is nowhere in the cache, even where the model wrote it', async () => {
  const token = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
  bench.repo.write({ 'src/prices.ts': edited().replace('Article: ', token) });
  bench.model.script = spotsTheBug({ fix: `Add the tax, and sign in with ${token} to check.` });
  await review();
  const again = await review();

  expect(again.files).toMatchObject([{ status: 'cached' }]);
  expect(again.findings.map(({ source }) => source).sort()).toEqual(['model', 'secret']);
  expect(cacheBytes()).toContain('Add the tax');
  expect(cacheBytes()).not.toContain(token);
});

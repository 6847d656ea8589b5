import { draft, finds } from '@precedent/testing';
import { format } from 'prettier';
import { Workbench } from '../workbench.js';
import { addedIn, BUG, edited, FILES, PRICES, spotsTheBug } from './shop.js';

const bench = new Workbench(FILES);
const review = (...args) => bench.review('--depth', 'fast', ...args);
const lastCall = () => bench.model.calls.at(-1);

beforeEach(() => {
  bench.repo.git('checkout', '--', '.');
  bench.repo.write({ 'src/prices.ts': edited() });
  bench.model.script = spotsTheBug();
});

test('a re-run, a rebase, a formatter and a rename cost no call, and the finding follows its code', async () => {
  const first = await review();
  expect(first).toMatchObject({
    findings: [{ line: 10 }],
    files: [{ status: 'reviewed', reuse: { units: 2, reused: 0, near: 0 } }],
  });

  const again = await review();
  expect(again.findings).toEqual(first.findings);
  expect(again.usage).toMatchObject({ modelCalls: 0, costUsd: 0, reuse: { units: 2, reused: 2, near: 0 } });
  expect(again.files).toMatchObject([
    { status: 'cached', reason: expect.stringContaining('reviewed before') },
  ]);
  expect((await bench.run(['review', '--depth', 'fast'])).stdout).toContain('2 of 2 units reused');

  const base = `// Prices.\n\n${PRICES.replace('{ round }', '{ floor, round }').replace('=== 0', '<= floor(0)')}`;
  bench.repo.commit({ 'src/prices.ts': base });
  bench.repo.write({ 'src/prices.ts': edited(base) });
  expect((await review()).findings).toMatchObject([
    {
      id: first.findings[0].id,
      line: 12,
      impact: 'Line 12 of src/prices.ts undercharges every order.',
      suggestion: BUG.replace(' - ', ' + '),
    },
  ]);

  const restyled = await format(edited(base), { parser: 'typescript', semi: false, useTabs: true });
  bench.repo.write({ 'src/prices.ts': restyled });
  const formatted = await review();
  expect(formatted).toMatchObject({ findings: [{ line: 12, inDiff: true }], files: [{ status: 'cached' }] });
  expect(formatted.findings[0].suggestion).toBeUndefined();

  bench.repo.commit({ 'src/prices.ts': base });
  bench.repo.branch('backport').commit({ 'src/prices.ts': null, 'src/pricing.ts': edited(base) });
  expect((await review('--base', 'main')).findings).toMatchObject([
    { path: 'src/pricing.ts', line: 12, impact: 'Line 12 of src/pricing.ts undercharges every order.' },
  ]);
  expect(bench.model.calls).toHaveLength(1);
});

test('only what changed, or depends on what changed, goes back to the model', async () => {
  await review();

  bench.repo.write({ 'src/prices.ts': edited().replace('Article: ', 'Product: ') });
  expect(await review()).toMatchObject({
    findings: [{ line: 10 }],
    files: [{ status: 'reviewed', reuse: { units: 2, reused: 1 } }],
  });
  expect(addedIn(lastCall())).toEqual(["return 'Product: ' + name;"]);

  // The constant is two steps away from the edit, and changes on the base.
  const base = PRICES.replace('0.2', '-0.2');
  bench.repo.commit({ 'src/prices.ts': base });
  bench.repo.write({ 'src/prices.ts': edited(base) });
  await review();
  expect(addedIn(lastCall())).toEqual([BUG.trim()]);

  bench.repo.write({ 'src/money.ts': FILES['src/money.ts'].replace('Math.round', 'Math.abs') });
  await review();
  expect(addedIn(lastCall()).sort()).toEqual(['return Math.abs(cents);', BUG.trim()]);

  bench.repo.write({ 'src/prices.ts': edited(base).replace('cents - taxOn', 'cents * taxOn') });
  expect((await review()).findings).toEqual([]);
});

test('the same edit in many files is read once, and each gets a finding of its own', async () => {
  const paths = ['src/a.ts', 'src/b.ts', 'src/c.ts'];
  const each = (text) => Object.fromEntries(paths.map((path, at) => [path, '\n'.repeat(at) + text]));
  bench.repo.commit(each(PRICES));
  bench.repo.write(each(edited()));
  const { findings, usage, files } = await review();

  expect(addedIn(lastCall())).toHaveLength(2);
  expect(findings.map(({ path, line }) => `${path}:${line}`)).toEqual([
    'src/a.ts:10',
    'src/b.ts:11',
    'src/c.ts:12',
  ]);
  expect(new Set(findings.map(({ id }) => id)).size).toBe(3);
  expect(usage).toMatchObject({ modelCalls: 1, reuse: { units: 6, reused: 4 } });
  expect(files.map(({ status }) => status)).toEqual(['reviewed', 'cached', 'cached']);
});

test('two identical reviews at once make one call between them', async () => {
  const answer = bench.model.script;
  bench.model.script = (call) => new Promise((resolve) => setTimeout(() => resolve(answer(call)), 700));
  const both = await Promise.all([review(), review()]);

  expect(bench.model.calls).toHaveLength(1);
  expect(both.map(({ findings }) => findings.length)).toEqual([1, 1]);
  expect(both.map(({ files }) => files[0].status).sort()).toEqual(['cached', 'reviewed']);
});

test('an edit that was read twice and reported once keeps its finding', async () => {
  const each = (text) => ({ 'src/a.ts': text, 'src/b.ts': text, 'src/c.ts': text });
  bench.repo.commit(each(PRICES));
  bench.repo.write(each(edited()));
  bench.model.script = () => finds(draft({ path: 'src/b.ts', line: 10, quote: BUG }));
  await review('--no-cache');
  const { findings, usage } = await review();

  expect([usage.modelCalls, findings.map(({ path }) => path)]).toEqual([
    0,
    ['src/a.ts', 'src/b.ts', 'src/c.ts'],
  ]);
});

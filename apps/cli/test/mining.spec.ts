import { join } from 'node:path';
import { bytesUnder, tempDir } from '@precedent/testing';
import { Workbench } from './workbench.js';

const rates = (middle = '') => `export async function rateFor(region, day) {
${middle}  const rows = await db.query('select * from rates', [region]);
  return rows.findLast((row) => row.from < day).rate;
}
`;
const CACHE = `  const hit = cache.get(region);
  if (hit && hit.until > Date.now()) return hit.rate;
  cache.set(region, { until: Date.now() + 3600 });
`;
const GUARD = `  if (!region || region.length > 8) throw new Error('Bad region');\n`;
const RENAMED = CACHE.replaceAll('hit', 'known')
  .replaceAll('cache', 'memo')
  .replace(') return', ')\n    return');

const bench = new Workbench({ 'src/rates.ts': rates() });
const commit = (middle: string, message: string) =>
  bench.repo.commit({ 'src/rates.ts': rates(middle) }, message);
const learn = async (...args: string[]) => (await bench.json('learn', '--no-model', ...args)).history;
const raised = async (...args: string[]) =>
  (await bench.review('--no-model', ...args)).findings.filter(({ source }) => source === 'history');
const short = (id: string) => id.slice(0, 7);

function revertedCache(words = (id: string) => `Revert "Cache rates (#4)"\n\nThis reverts commit ${id}.`) {
  bench.repo.commit({}, 'Tidy');
  const original = commit(CACHE, 'Cache rates (#4)');
  return { original, revert: commit('', `${words(original)}\n\nIt served stale rates.`) };
}

test('reverted code that comes back renamed in another file cites the revert, until that is forgotten', async () => {
  bench.repo.git('remote', 'add', 'origin', 'git@example.com:acme/shop.git');
  const { original, revert } = revertedCache();
  bench.repo.write({ 'src/memo.ts': RENAMED });
  const invited = async () => (await bench.review('--no-model')).notices.join().includes('precedent learn');
  expect([await invited(), await invited()]).toEqual([true, false]);

  expect(await learn()).toMatchObject({ commits: 4, reverts: 1, memories: 1 });
  expect(await learn()).toMatchObject({ commits: 0, memories: 0 });
  const [finding, ...others] = await raised();
  expect(others).toEqual([]);
  expect(finding).toMatchObject({
    path: 'src/memo.ts',
    line: 1,
    title: expect.stringContaining(short(revert)),
    impact: expect.stringMatching(`${short(original)}.*It served stale rates`),
    citations: [
      {
        label: expect.stringContaining(short(revert)),
        url: `https://example.com/acme/shop/commit/${revert}`,
      },
    ],
  });
  expect(await raised('--no-memory')).toEqual([]);

  await bench.json('memory', 'forget', finding.citations[0].memoryId);
  await learn();
  expect(await raised()).toEqual([]);
});

test.each([
  ['a revert of the revert', (revert: string) => `Bring it back\n\nThis reverts commit ${revert}.`],
  ['landing it again', () => 'Speed up rates'],
])('a revert counts only between itself and %s', async (_, words) => {
  const { original, revert } = revertedCache(() => 'Drop the cache (#5)\n\nReverts acme/shop#4');
  await learn();
  const again = commit(RENAMED, words(revert));
  const gone = commit('', 'Move caching to the proxy');
  const head = commit(CACHE, 'Cache');
  expect(await learn()).toMatchObject({ commits: 3, reverts: 0 });

  expect(await raised('--base', `${original}^`, '--head', original)).toEqual([]);
  expect(await raised('--base', revert, '--head', again)).toMatchObject([
    { impact: expect.stringMatching(`${short(original)}.*landed again in ${short(again)}`) },
  ]);
  expect(await raised('--base', gone, '--head', head)).toEqual([]);
});

test("removing a fix's lines names the fix and its cause, after a rename and in a patch, and no secret is kept", async () => {
  const token = `ghp_${'a1B2c3D4e5'.repeat(4).slice(0, 36)}`;
  const cause = bench.repo.git('rev-parse', 'HEAD').trim();
  bench.repo.commit({}, 'Tidy');
  const fix = commit(GUARD, `fix: reject a bad region\n\nSeen with ${token}.`);
  bench.repo.commit({ 'src/rates.ts': null, 'src/tax.ts': rates(GUARD) }, 'Rename');
  expect(await learn()).toMatchObject({ fixes: 1, memories: 1 });

  bench.repo.write({ 'src/tax.ts': rates() });
  const expected = [
    {
      path: 'src/tax.ts',
      side: 'old',
      line: 2,
      title: `This removes the fix from ${short(fix)}`,
      impact: expect.stringContaining(`Blame traces the fault to ${short(cause)}`),
    },
  ];
  expect(await raised()).toMatchObject(expected);
  const patch = join(tempDir(), 'change.diff');
  bench.repo.git('diff', `--output=${patch}`);
  expect(await raised('--diff', patch)).toMatchObject(expected);
  expect(bytesUnder(bench.env.PRECEDENT_HOME).includes(token.toLowerCase())).toBe(false);
});

test('only the notable fixes become memories at once, and another does when it is cited', async () => {
  bench.repo.commit({}, 'Tidy');
  const fix = commit(GUARD, 'Fix regions');
  for (let n = 0; n < 50; n++)
    bench.repo.commit({ 'src/limit.ts': `export const limit = ${n};\n` }, 'Fix a crash');
  expect(await learn()).toMatchObject({ fixes: 51, memories: 50 });
  bench.repo.write({ 'src/rates.ts': rates() });
  expect(await raised()).toMatchObject([{ citations: [{ label: `Fix ${short(fix)}: Fix regions` }] }]);
});

test('a shallow clone knows a revert whose commit it lacks, and is read again once deepened', async () => {
  bench.repo.git('remote', 'add', 'origin', 'git@example.com:acme/shop.git');
  revertedCache();
  const clone = join(tempDir(), 'clone');
  bench.repo.git('clone', '--quiet', '--depth=2', `file://${bench.repo.dir}`, clone);
  const where = ['--repo', clone, '--scope', 'example.com/acme/shop'];
  const { stdout, stderr } = await bench.run(['learn', '--no-model', ...where]);
  expect(stdout).toContain('New commits read: 1. Reverts found: 1.');
  expect(stderr).toContain('This clone is shallow');

  bench.repo.git('-C', clone, 'fetch', '--quiet', '--unshallow');
  expect(await learn(...where)).toMatchObject({ commits: 4, reverts: 1, memories: 0 });
  bench.repo.write({ 'src/rates.ts': rates(CACHE) });
  expect(await raised()).toHaveLength(1);
});

test('with no learning, often fixed files and incidents are red, and the model hears of a missing partner', async () => {
  bench.repo.commit({}, 'Tidy');
  for (const n of [1, 2, 3, 4]) {
    bench.repo.commit({ 'src/api.ts': `export const a = ${n};\n`, 'api.yml': `a: ${n}\n` }, 'Fix the API');
  }
  await bench.import([{ kind: 'incident', text: 'Refunds doubled.', path: 'src/rates.ts' }], '--no-model');
  bench.repo.write({ 'src/api.ts': 'export const a = 5;\n', 'src/rates.ts': rates(GUARD) });
  const { findings, impact } = await bench.review();

  expect(findings).toEqual([]);
  expect(JSON.stringify(bench.model.calls)).toContain('api.yml changed with this file in 4 of its last 4');
  const reasons = (path: string) =>
    impact.nodes.find((node) => node.path === path && node.risk === 'red')?.reasons;
  expect(reasons('src/api.ts')).toContainEqual(expect.stringContaining('4 of its last 4 commits were fixes'));
  expect(reasons('src/rates.ts')).toContainEqual(expect.stringContaining('Refunds doubled.'));
});

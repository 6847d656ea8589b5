import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { DiagnoseGateway, LocateRepository, TraceCode } from '@precedent/contracts';
import { tempDir, TestRepo } from '@precedent/testing';
import { cloneOf, refusal, useGateway, withEnvironment } from './harness.js';

const gateway = useGateway();
const locate = (dir: string) => gateway.ask(LocateRepository, { dir });

describe('locating a repository', () => {
  it('finds the root, scope and user from a subfolder', async () => {
    const repo = new TestRepo({ 'src/deep/a.txt': 'a\n' });
    repo.git('remote', 'add', 'fork', 'git@example.com:someone/shop.git');
    repo.git('remote', 'add', 'origin', 'https://user:pass@example.com/Acme/Shop.git');
    expect(await locate(join(repo.dir, 'src/deep'))).toEqual({
      root: repo.dir,
      checkout: expect.stringMatching(/^[0-9a-f]{32}$/),
      localScope: `local/${repo.git('rev-list', '--max-parents=0', 'HEAD').slice(0, 12)}`,
      scope: 'example.com/acme/shop',
      user: 'Test Author',
    });
  });

  it('uses the first remote when there is no origin', async () => {
    const repo = new TestRepo();
    repo.git('remote', 'add', 'upstream', 'git@example.com:acme/shop.git');
    repo.git('remote', 'add', 'fork', 'git@example.com:someone/shop.git');
    expect((await locate(repo.dir)).scope).toBe('example.com/acme/shop');
  });

  it.each(['ex:acme/shop', 'https://example.com/acme/shop'])(
    'spells out a shorthand and ignores a mirror, for %s',
    async (url) => {
      const repo = new TestRepo();
      repo.git('remote', 'add', 'origin', url);
      repo.git('config', 'url.git@example.com:.insteadOf', 'ex:');
      repo.git('config', 'url.https://mirror.example.com/.insteadOf', 'https://example.com/');
      expect((await locate(repo.dir)).scope).toBe('example.com/acme/shop');
    },
  );

  it('names the root commit without a remote, in worktrees and local clones alike', async () => {
    const repo = new TestRepo();
    const root = repo.commit({ 'a.txt': 'a\n' });
    repo.commit({ 'a.txt': 'b\n' });
    const worktree = tempDir();
    repo.git('worktree', 'add', '--quiet', '--detach', worktree);
    for (const dir of [repo.dir, worktree, cloneOf(repo).dir]) {
      expect(await locate(dir)).toMatchObject({ root: dir, scope: `local/${root.slice(0, 12)}` });
    }
  });

  it('gives each repository with no commit a lasting scope of its own', async () => {
    const [one, other] = [new TestRepo(), new TestRepo()];
    const { scope } = await locate(one.dir);
    expect(scope).toMatch(/^local\/[0-9a-f]{12}$/);
    expect((await locate(one.dir)).scope).toBe(scope);
    expect((await locate(other.dir)).scope).not.toBe(scope);
  });

  it('says what is wrong with a path that is no repository', async () => {
    const dir = tempDir();
    const file = join(new TestRepo({ 'a.txt': 'a\n' }).dir, 'a.txt');
    await expect(locate(dir)).rejects.toMatchObject(refusal('invalid-input', /is not in a git repository/));
    await expect(locate(join(dir, 'gone'))).rejects.toMatchObject(refusal('invalid-input', /does not exist/));
    await expect(locate(file)).rejects.toMatchObject(refusal('invalid-input', /is a file/));
  });
});

describe('git itself', () => {
  it('is reported with its version', async () => {
    expect(await gateway.ask(DiagnoseGateway, {})).toEqual([
      { name: 'git', status: 'ok', detail: expect.stringMatching(/^git \d+\.\d+/) },
    ]);
  });

  it('is reported as missing, by the diagnosis and by a review', async () => {
    const repo = new TestRepo();
    await withEnvironment({ PATH: tempDir() }, async () => {
      expect(await gateway.ask(DiagnoseGateway, {})).toMatchObject([
        { status: 'error', detail: expect.stringMatching(/git is not installed/) },
      ]);
      await expect(gateway.open(repo)).rejects.toMatchObject(refusal('unavailable', /git is not installed/));
    });
  });
});

describe('tracing the code that lessons name', () => {
  const paths = ['old/', 'old/**/*.ts', 'old/a.ts', 'dead', 'split/', 'kept.ts', 'never/', '*.rb', '../out'];
  const helpers = ['addTax', 'add', 'oldTax', 'neverTax'];
  const trace = async ({ dir }: TestRepo) => {
    const fates = await gateway.ask(TraceCode, { from: { dir }, paths, helpers });
    return Object.fromEntries(
      [...fates.paths, ...fates.helpers].map(({ name, fate, to }) => [name, to ?? fate]),
    );
  };

  it('follows renames on the default branch, and calls nothing gone on a partial view', async () => {
    const repo = new TestRepo({
      ...{ 'old/a.ts': 'a\n', 'old/b.ts': 'b\n', 'old/c.ts': 'c\n', 'dead/d.ts': 'oldTax()\n' },
      ...{ 'split/e.ts': 'e\n', 'split/f.ts': 'f\n', 'kept.ts': 'addTax(add)\n' },
    });
    const commit = (...command: string[]) => (repo.git(...command), repo.git('commit', '-qm', 'Change'));
    commit('rm', '-q', 'old/c.ts');
    commit('mv', 'old', 'mid');
    commit('mv', 'mid', 'new');
    commit('mv', 'split/e.ts', 'e.ts');
    repo.branch('tidy');
    commit('rm', '-qr', 'dead', 'split');
    repo.git('checkout', '-q', 'main');
    repo.git('merge', '-q', '--no-ff', '-m', 'Merge', 'tidy');
    const shallow = cloneOf(repo, '--depth=1');
    repo.branch('unmerged');
    commit('rm', '-q', 'kept.ts');

    const present = { 'kept.ts': 'present', addTax: 'present', add: 'present' };
    expect(await trace(repo)).toEqual({
      ...{ 'old/': 'new/', 'old/**/*.ts': 'new/**/*.ts', 'old/a.ts': 'new/a.ts' },
      ...{ dead: 'gone', oldTax: 'gone', ...present },
    });
    expect(await trace(shallow)).toEqual(present);
    repo.git('config', 'uploadpack.allowFilter', 'true');
    expect(await trace(cloneOf(repo, '--filter=blob:none', '--no-checkout'))).not.toHaveProperty('oldTax');
  });
});

import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { BlameFile, CloseChange, DescribeChange, ReadFile } from '@precedent/contracts';
import { tempDir, TestRepo } from '@precedent/testing';
import { cloneOf, edits, numbered, refusal, TestGateway, useGateway, withEnvironment } from './harness.js';

const gateway = useGateway();

function contentsOf(dir: string) {
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .map((entry) => ({ entry, path: join(entry.parentPath, entry.name) }))
    .map(({ entry, path }) => [path, entry.isFile() && readFileSync(path, 'hex')]);
}

describe('the work in progress', () => {
  it('holds staged, unstaged, deleted, moved and untracked files, and writes nothing to the repository', async () => {
    const repo = new TestRepo({
      'src/staged.txt': 'a\n',
      'edited.txt': 'b\n',
      'gone.txt': 'c\n',
      'old.txt': numbered(9),
    });
    repo.write({ 'src/staged.txt': 'staged\n', 'intended.txt': 'i\n' }).git('add', 'src');
    repo.git('add', '--intent-to-add', 'intended.txt');
    repo.write({
      'edited.txt': 'B\n',
      'gone.txt': null,
      'old.txt': null,
      'moved.txt': numbered(9),
      'new/é.txt': 'n\n',
    });
    const before = contentsOf(repo.dir);

    const { outline, files } = await gateway.workInProgress({ dir: join(repo.dir, 'src') });

    expect(outline).toMatchObject({
      title: 'Work in progress',
      description: '',
      author: 'Test Author',
      notices: [],
    });
    expect(Object.values(files).map((file) => [file.path, file.change, ...edits(file)])).toEqual([
      ['edited.txt', 'modified', '-b', '+B'],
      ['gone.txt', 'deleted', '-c'],
      ['intended.txt', 'added', '+i'],
      ['moved.txt', 'renamed'],
      ['new/é.txt', 'added', '+n'],
      ['src/staged.txt', 'modified', '-a', '+staged'],
    ]);
    expect(contentsOf(repo.dir)).toEqual(before);
  });

  it('leaves out what the repository or the user ignores, unless it is tracked', async () => {
    const repo = new TestRepo({ 'tracked.log': 'a\n' });
    repo.commit({ '.gitignore': '*.log\n' });
    repo.write({
      '.git/info/exclude': 'scratch\n',
      'x.log': 'x',
      scratch: 'x',
      'a.mine': 'x',
      'tracked.log': 'b\n',
    });
    for (const files of [
      { '.config/git/ignore': '*.mine\n' },
      { '.gitconfig': '[core]\nexcludesFile = ~/ignored\n', ignored: '*.mine\n' },
    ]) {
      const HOME = new TestRepo().write(files).dir;
      const { paths } = await withEnvironment({ HOME, XDG_CONFIG_HOME: '' }, () =>
        gateway.workInProgress(repo),
      );
      expect(paths).toEqual(['tracked.log']);
    }
  });

  it('works before the first commit', async () => {
    const { files } = await gateway.workInProgress(new TestRepo().write({ 'a.txt': 'a\n' }));
    expect(files['a.txt']).toMatchObject({ change: 'added', lines: ['a'] });
    expect((await gateway.workInProgress(new TestRepo())).outline.notices).toEqual([
      expect.stringMatching(/no files/),
    ]);
  });

  it("is the linked worktree's own", async () => {
    const repo = new TestRepo({ 'a.txt': 'a\n' });
    const dir = join(repo.dir, 'linked');
    repo.git('worktree', 'add', '--quiet', '-b', 'topic', dir);
    repo.write({ 'a.txt': 'main\n', 'linked/b.txt': 'b\n' });
    expect((await gateway.workInProgress({ dir })).paths).toEqual(['b.txt']);
  });

  it('shows only real edits under autocrlf', async () => {
    const origin = new TestRepo({ 'a.txt': numbered(3), 'b.txt': numbered(3) });
    const repo = cloneOf(origin, '--config=core.autocrlf=true', '--config=core.safecrlf=true');
    repo.write({
      'a.txt': 'line 1\r\nedited\r\nline 3\r\n',
      'b.txt': 'line 1\r\nline 2\r\nline 3\r\n',
      'c.txt': 'lf\n',
    });
    const { paths, files } = await gateway.workInProgress(repo);
    expect(paths).toEqual(['a.txt', 'c.txt']);
    expect(edits(files['a.txt'])).toEqual(['-line 2', '+edited']);
  });

  it.each([false, true])(
    'does not take a sparse checkout for deletions (sparse index: %s)',
    async (sparse) => {
      const repo = new TestRepo({ 'in/a.txt': 'a\n', 'out/b.txt': 'b\n' });
      repo.git('config', 'index.sparse', String(sparse));
      repo.git('sparse-checkout', 'init', '--cone');
      repo.git('sparse-checkout', 'set', 'in');
      const { change, paths } = await gateway.workInProgress(repo.write({ 'in/a.txt': 'A\n' }));
      expect(paths).toEqual(['in/a.txt']);
      expect(await gateway.ask(ReadFile, { change, path: 'out/b.txt' })).toEqual({ lines: ['b'] });
    },
  );

  it('reads a split index', async () => {
    const repo = new TestRepo({ 'a.txt': 'a\n', 'b.txt': 'b\n' });
    repo.git('update-index', '--split-index');
    expect((await gateway.workInProgress(repo.write({ 'a.txt': 'A\n' }))).paths).toEqual(['a.txt']);
  });

  it('reads a merge that has conflicts', async () => {
    const repo = new TestRepo({ 'a.txt': 'a\n', 'b.txt': 'b\n' }).branch('topic');
    repo.commit({ 'a.txt': 'theirs\n', 'b.txt': 'theirs\n' });
    repo.git('checkout', '--quiet', 'main');
    repo.commit({ 'a.txt': 'ours\n', 'b.txt': 'ours\n' });
    expect(() => repo.git('merge', 'topic')).toThrow();
    const { files } = await gateway.workInProgress(repo.write({ 'b.txt': null }));
    expect(edits(files['a.txt'])).toContain('+theirs');
    expect(files['b.txt'].change).toBe('deleted');
  });

  it('follows a file that became a folder, and a folder that became a link', async () => {
    const repo = new TestRepo({ a: 'file\n', 'b/inner.txt': 'inner\n' });
    rmSync(join(repo.dir, 'b'), { recursive: true });
    symlinkSync(new TestRepo().write({ 'inner.txt': 'outside\n' }).dir, join(repo.dir, 'b'));
    const { files } = await gateway.workInProgress(repo.write({ a: null, 'a/x.txt': 'x\n' }));
    expect(Object.values(files).map(({ path, change }) => `${change} ${path}`)).toEqual([
      'deleted a',
      'added a/x.txt',
      'added b',
      'deleted b/inner.txt',
    ]);
    expect(JSON.stringify(files)).not.toContain('outside');
  });

  it('accounts for what it does not copy: huge files, inner repositories and decrypted files', async () => {
    const repo = new TestRepo({ '.gitattributes': 'vault.txt filter=git-crypt\n', 'vault.txt': 'cipher\n' });
    repo.write({
      'dump.sql': numbered(2000),
      'disk.raw': '\0\0\0\u0001',
      'vault.txt': 'plain text\n',
      'a.txt': 'a\n',
    });
    for (const name of ['dump.sql', 'disk.raw']) truncateSync(join(repo.dir, name), 2 ** 32);
    repo.git('init', '--quiet', 'inner');
    const { change, files } = await gateway.workInProgress(repo);
    expect(files).toMatchObject({
      'a.txt': { lines: ['a'] },
      'disk.raw': { excluded: { status: 'skipped', reason: expect.stringMatching(/binary/i) } },
      'dump.sql': { change: 'added', excluded: { status: 'failed', reason: expect.stringMatching(/1 MiB/) } },
      inner: { excluded: { status: 'skipped', reason: expect.stringMatching(/repository/) } },
      'vault.txt': {
        change: 'modified',
        excluded: { status: 'skipped', reason: expect.stringMatching(/encrypted/i) },
      },
    });
    await expect(gateway.ask(ReadFile, { change, path: 'vault.txt' })).rejects.toThrow(/encrypted/i);
  });

  it('stays as it was pinned, and is blamed through to the history', async () => {
    const repo = new TestRepo({ 'a.txt': 'one\ntwo\n' });
    const change = await gateway.open(repo.write({ 'a.txt': 'one\npinned\n' }));
    repo.write({ 'a.txt': 'later\n' });
    expect((await gateway.read(change)).files['a.txt'].lines).toEqual(['one', 'pinned']);
    const { blame } = await gateway.ask(BlameFile, { change, path: 'a.txt', startLine: 1, endLine: 2 });
    expect(blame.map(({ author }) => author)).toEqual(['Test Author', 'Not committed yet']);
  });

  it('does not include its own snapshot when the data folder is inside the repository', async () => {
    const repo = new TestRepo({ 'a.txt': 'a\n' }).write({ 'a.txt': 'b\n' });
    const inside = await new TestGateway(join(repo.dir, '.data [1]')).start();
    const { paths } = await inside.workInProgress(repo).finally(() => inside.stop());
    expect(paths).toEqual(['a.txt']);
  });
});

describe('a snapshot', () => {
  const repo = new TestRepo({ 'a.txt': 'a\n' }).write({ 'a.txt': 'b\n' });

  it('is readable by the user alone, and is gone once closed or once the service stops', async () => {
    const own = await new TestGateway().start();
    const { change } = await own.workInProgress(repo);
    expect(own.privateFolders().map((dir) => statSync(dir).mode & 0o777)).toEqual([0o700]);

    await own.ask(CloseChange, { change });
    await own.ask(CloseChange, { change });
    expect(own.privateFolders()).toEqual([]);
    await expect(own.ask(DescribeChange, { change })).rejects.toMatchObject(refusal('not-found', /closed/));

    await own.open(repo);
    await own.stop();
    expect(own.privateFolders()).toEqual([]);
  });

  it('is swept when its process is dead or it is a day old, and kept while in use', async () => {
    const change = await gateway.open(repo);
    const [machine, , random] = change.kind === 'git' ? String(change.snapshot).split('-') : [];
    const deadPid = spawnSync('git', ['--version']).pid;
    const [killed, old, foreign] = [`${machine}-${deadPid}`, '00000000-1', `00000000-${deadPid}`].map(
      (owner) => join(gateway.home, 'gateway', `${owner}-${random}`),
    );
    for (const dir of [killed, old, foreign]) mkdirSync(dir);
    utimesSync(old, 0, 0);

    await (await new TestGateway(gateway.home).start()).stop();

    expect([killed, old, foreign].map((dir) => existsSync(dir))).toEqual([false, false, true]);
    expect((await gateway.read(change)).paths).toEqual(['a.txt']);
  });

  it('cannot name a folder elsewhere', async () => {
    const dir = tempDir();
    const change = {
      kind: 'git' as const,
      repo: repo.dir,
      head: 'f'.repeat(40),
      snapshot: `../../${basename(dir)}`,
    };
    await expect(gateway.ask(CloseChange, { change })).rejects.toMatchObject({ code: 'invalid-input' });
    expect(existsSync(dir)).toBe(true);
  });
});

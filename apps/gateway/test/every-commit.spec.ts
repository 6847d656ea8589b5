import { execFileSync } from 'node:child_process';
import { describe, expect, it } from '@jest/globals';
import { TestRepo } from '@precedent/testing';
import { numbered, TOKEN, useGateway } from './harness.js';

const gateway = useGateway();
const key = (letter: string) => `key = "${TOKEN.slice(0, -1)}${letter}"\n`;
const lock = numbered(60_000, '"node_modules/a":');

async function branchOf(repo: TestRepo) {
  const read = await gateway.read(await gateway.open(repo, { base: 'main' }));
  expect(JSON.stringify(read)).not.toContain(TOKEN.slice(4, -1));
  const secrets = read.outline.commitSecrets?.map(({ commit, path, line }) => `${commit} ${path}:${line}`);
  return { ...read, secrets };
}

describe('a secret that a later commit removes', () => {
  it('is reported with the commit that added it, in a file of any kind or size', async () => {
    const repo = new TestRepo({ 'a.ts': 'a\n', 'yarn.lock': lock }).branch('work');
    const id = repo
      .commit({ 'a.ts': `a\n${key('a')}`, 'gone.env': key('b'), 'yarn.lock': lock + key('c') })
      .slice(0, 7);
    repo.commit({ 'a.ts': `b\n${key('a')}` });
    repo.commit({ 'a.ts': 'a\n', 'gone.env': null, 'yarn.lock': lock });
    const { secrets, paths } = await branchOf(repo);
    expect([secrets, paths]).toEqual([[`${id} a.ts:2`, `${id} gone.env:1`, `${id} yarn.lock:60001`], []]);
  });

  it('is not reported where the base had it, whether the branch moves it, edits around it or puts it back', async () => {
    const [old, back] = [numbered(9) + key('a'), numbered(9, 'other') + key('b')];
    const repo = new TestRepo({ 'old.ts': old, 'back.ts': back }).branch('work');
    repo.commit({ 'old.ts': null, 'new.ts': `${old}more\n`, 'back.ts': '' });
    repo.commit({ 'back.ts': `${back}more\n` });
    repo.commit({ 'new.ts': 'a\n', 'back.ts': 'b\n' });
    expect((await branchOf(repo)).secrets).toEqual([]);
  });

  it('is found on a side branch and in a merge, but not in what a merge brings from the base', async () => {
    const repo = new TestRepo({ 'a.ts': 'a\n' }).branch('side');
    const side = repo.commit({ 'side.ts': key('a') });
    repo.commit({ 'side.ts': null });
    repo.git('checkout', '--quiet', 'main');
    repo.commit({ 'main.ts': key('b') });
    repo.git('checkout', '--quiet', 'side');
    repo.git('merge', '--quiet', '--no-commit', 'main');
    const merge = repo.commit({ 'a.ts': key('c') });
    repo.commit({ 'a.ts': 'b\n', 'main.ts': null });
    expect((await branchOf(repo)).secrets).toEqual([
      `${side.slice(0, 7)} side.ts:1`,
      `${merge.slice(0, 7)} a.ts:1`,
    ]);
  });

  it('is found, as one in a message is, under hundreds of later commits', async () => {
    const repo = new TestRepo({ 'a.ts': 'a\n' }).branch('work');
    const id = repo.commit({ 'b.ts': key('a') }, `Start\n\n${key('b')}`).slice(0, 7);
    repo.commit({ 'b.ts': null });
    const more = 'commit refs/heads/work\ncommitter A <a@example.com> 2000000000 +0000\ndata 4\nMore\n';
    const input = `${more}from refs/heads/work^0\n${more.repeat(600)}`;
    execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.dir, input });
    const { secrets, outline } = await branchOf(repo);
    expect([secrets, outline.title]).toEqual([[`${id} b.ts:1`], 'Start']);
    expect(outline.messageSecrets).toMatchObject([{ commit: id, line: 3 }]);
  });
});

it('scans the added lines, and no others, of files that are not read as text', async () => {
  const wide = (text: string) => Buffer.from(text, 'utf16le');
  const repo = new TestRepo({ 'yarn.lock': key('a') + lock, 'shrunk.sql': lock, 'hidden.js': 'run();\n' });
  const { files } = await gateway.workInProgress(
    repo.write({
      'yarn.lock': `${key('a')}new\n${lock}${key('b')}`,
      'shrunk.sql': key('c'),
      'one-line.json': `[${'"a b", '.repeat(80_000)}"${TOKEN}", ${'"a b", '.repeat(80_000)}1]\n${key('d')}`,
      'hidden.js': `run(); /* \0 */\n${key('e')}`,
      'no-bom.ps1': wide(`a\r\n${key('f')}`),
    }),
  );
  expect(
    Object.values(files).map(({ path, excluded, secrets }) => [
      path,
      excluded?.status,
      ...secrets.map(({ line }) => line),
    ]),
  ).toEqual([
    ['hidden.js', 'failed', 2],
    ['no-bom.ps1', 'failed', 2],
    ['one-line.json', 'failed', 1, 2],
    ['shrunk.sql', 'failed', 1],
    ['yarn.lock', 'skipped', 60_003],
  ]);
});

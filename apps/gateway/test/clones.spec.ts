import { execSync } from 'node:child_process';
import { describe, expect, it } from '@jest/globals';
import { messageOf, SearchCode } from '@precedent/contracts';
import { TestRepo } from '@precedent/testing';
import { cloneOf, edits, TOKEN, useGateway } from './harness.js';

const gateway = useGateway();

function origin(): TestRepo {
  const repo = new TestRepo({ 'src/a.txt': 'a\n', 'far/b.txt': 'b\n' });
  repo.commit({ 'src/key.txt': `${TOKEN}\n` });
  repo.commit({ 'src/key.txt': null, 'src/a.txt': 'new\n' });
  repo.git('config', 'uploadpack.allowFilter', 'true');
  return repo;
}

it.each(['tree:0', 'blob:none'])(
  'a clone with the filter %s names a command after which it is reviewed',
  async (filter) => {
    const { dir } = cloneOf(origin(), `--filter=${filter}`);
    const read = async () => gateway.read(await gateway.open({ dir }, { base: 'HEAD~2' }));
    const said = await read().then(({ outline }) => outline.notices.join(), messageOf);
    const [, command = 'false'] = /partial clone.*`(.*)`/.exec(said) ?? [];
    execSync(command, { cwd: dir, stdio: 'ignore', env: { PATH: process.env.PATH } });

    const { files, outline } = await read();
    expect(edits(files['src/a.txt'])).toEqual(['-a', '+new']);
    expect(outline).toMatchObject({ notices: [], unscanned: [], commitSecrets: [{ path: 'src/key.txt' }] });
  },
);

it('a partial clone that has the diff, but not the commits, says that they were not scanned', async () => {
  const clone = cloneOf(origin(), '--filter=blob:none');
  clone.git('diff', 'HEAD~2');
  const { outline } = await gateway.read(await gateway.open(clone, { base: 'HEAD~2' }));
  expect(outline.unscanned).toEqual([expect.stringMatching(/not scanned for secrets.*git log/)]);
});

it('a sparse, treeless clone has its uncommitted work reviewed, and a search says what it cannot see', async () => {
  const clone = cloneOf(origin(), '--filter=tree:0', '--sparse');
  clone.git('sparse-checkout', 'set', 'src');
  const { change, paths, files } = await gateway.workInProgress(clone.write({ 'src/a.txt': 'newer\n' }));
  expect([paths, edits(files['src/a.txt'])]).toEqual([['src/a.txt'], ['-new', '+newer']]);
  expect(await gateway.ask(SearchCode, { change, text: 'new', limit: 9 })).toMatchObject({
    matches: [{ path: 'src/a.txt' }],
    unseen: [expect.stringMatching(/far\/b.txt.*missing/)],
  });
});

describe('a submodule', () => {
  function outer(): TestRepo {
    const repo = new TestRepo({ 'a.txt': 'a\n' });
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', origin().dir, 'lib');
    repo.commit({});
    return repo;
  }

  it('that holds uncommitted work is not reviewed, and says how it can be', async () => {
    const repo = outer();
    expect((await gateway.workInProgress(repo)).paths).toEqual([]);
    const { files, outline } = await gateway.workInProgress(repo.write({ 'lib/src/a.txt': 'edited\n' }));
    expect([files.lib.excluded, outline.notices]).toEqual([
      { status: 'failed', reason: 'a submodule with uncommitted work; review it with --repo "lib"' },
      [],
    ]);
    expect((await gateway.workInProgress({ dir: `${repo.dir}/lib` })).paths).toEqual(['src/a.txt']);
  });

  it('that is at another commit says how to review the commits between', async () => {
    const repo = outer();
    repo.git('-C', 'lib', 'checkout', '--quiet', 'HEAD^');
    const { outline } = await gateway.workInProgress(repo);
    expect(outline.notices).toEqual([expect.stringMatching(/--repo "lib" --base \w{12} --head \w{12}/)]);
  });
});

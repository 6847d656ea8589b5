import { rmSync } from 'node:fs';
import { Settings } from '@precedent/config';
import {
  DescribeChange,
  FindHostedScopes,
  ListFolderBranches,
  ListOpenPulls,
  LocateHostedRepository,
  OpenFolderBranch,
} from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import {
  describeWithGitea,
  startFakeBitbucket,
  startFakeGitHub,
  tempDir,
  TestRepo,
} from '@precedent/testing';
import { gateway } from '../src/index.js';
import { TOKEN } from './harness.js';

const closers = [];
afterEach(async () => {
  for (const close of closers.splice(0).reverse()) await close();
});

async function start(env = {}) {
  const ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: tempDir(), ...env }));
  const service = await startService(gateway, ports);
  closers.push(() => service.close().then(() => closePorts(ports)));
  return { ask: (subject, input) => ports.bus.request(subject, input) };
}

async function listsWhatIsOpen(world) {
  const { ask } = await start(world.env);
  const repository = await world.repository({ 'a.txt': 'a\n' });
  await (await repository.open({ 'b.txt': 'b\n' })).merge();
  const ready = await repository.open({ 'c.txt': 'c\n' }, { title: `Use ${TOKEN}` });
  const draft = await repository.open({ 'd.txt': 'd\n' }, { title: 'Try it', draft: true });
  const { scope } = await ask(LocateHostedRepository, { address: repository.url });
  const { pulls, hasMore } = await ask(ListOpenPulls, { repository: repository.ref });

  expect(pulls.toSorted((a, b) => a.number - b.number)).toMatchObject([
    { number: ready.number, url: ready.url, title: expect.stringMatching(/^Use /), isDraft: false },
    { number: draft.number, title: expect.stringContaining('Try it'), isDraft: true },
  ]);
  expect(hasMore).toBe(false);
  expect(JSON.stringify(pulls)).not.toContain(TOKEN);
  expect(
    await ask(FindHostedScopes, { scopes: [scope, 'patches'], repositories: [repository.ref] }),
  ).toMatchObject({ hosts: [{ name: repository.ref.host }], scopes: [scope, scope] });
}

test.each([
  ['GitHub', startFakeGitHub],
  ['Bitbucket', startFakeBitbucket],
])('open pull requests are listed, redacted, on a fake %s', async (_, startWorld) => {
  const world = await startWorld();
  closers.push(() => world.close());
  await listsWhatIsOpen(world);
});

await describeWithGitea('on Gitea', (world) => {
  test('open pull requests are listed, redacted', () => listsWhatIsOpen(world()));
});

test('only the unmerged branches of a folder can be listed and opened', async () => {
  const { ask } = await start();
  const repo = new TestRepo({ 'a.txt': 'a\n' });
  repo.git('branch', 'merged');
  repo.branch('work/totals').commit({ 'b.txt': 'b\n' }, `Use ${TOKEN}`);
  const scope = 'local/shop';
  const notFound = { code: 'not-found', message: expect.not.stringContaining(repo.dir) };
  await expect(ask(ListFolderBranches, { scope })).rejects.toMatchObject(notFound);

  const folder = repo.dir;
  const listed = await ask(ListFolderBranches, { scope, folder });
  const change = await ask(OpenFolderBranch, { scope, folder, branch: 'work/totals' });

  expect(listed).toMatchObject({ base: 'main', branches: [{ name: 'work/totals' }] });
  expect(JSON.stringify(listed)).not.toContain(TOKEN);
  expect((await ask(DescribeChange, { change })).files).toMatchObject([{ path: 'b.txt' }]);
  for (const branch of ['merged', 'work/totals~0', '--all', 'HEAD'])
    await expect(ask(OpenFolderBranch, { scope, folder, branch })).rejects.toMatchObject(notFound);

  rmSync(repo.dir, { recursive: true });
  await expect(ask(ListFolderBranches, { scope, folder })).rejects.toMatchObject(notFound);
});

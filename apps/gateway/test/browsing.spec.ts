import { rmSync } from 'node:fs';
import { Settings } from '@precedent/config';
import {
  DescribeChange,
  isWithin,
  ListBranches,
  ListOpenPulls,
  ListRepositories,
  ListReviewedFolders,
  ListReviewedScopes,
  LocateHostedRepository,
  OpenBranchChange,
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

/** The test stands in for reasoning, which knows what has been reviewed. */
async function start(env = {}) {
  const ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: tempDir(), ...env }));
  const reviewed = [];
  const allowed = (within) => reviewed.filter(({ scope }) => isWithin(scope, within));
  await ports.bus.respond('reasoning', ListReviewedFolders, async ({ within }) => ({
    folders: allowed(within).filter(({ dir }) => dir),
  }));
  await ports.bus.respond('reasoning', ListReviewedScopes, async ({ within }) => ({
    scopes: allowed(within).map(({ scope }) => ({ scope, lastReviewedAt: '2026-01-01T00:00:00Z' })),
  }));
  const service = await startService(gateway, ports);
  closers.push(() => service.close().then(() => closePorts(ports)));
  return { reviewed, ask: (subject, input) => ports.bus.request(subject, input) };
}

async function listsWhatIsOpen(world) {
  const { ask, reviewed } = await start(world.env);
  const repository = await world.repository({ 'a.txt': 'a\n' });
  await (await repository.open({ 'b.txt': 'b\n' })).merge();
  const ready = await repository.open({ 'c.txt': 'c\n' }, { title: `Use ${TOKEN}` });
  const draft = await repository.open({ 'd.txt': 'd\n' }, { title: 'Try it', draft: true });
  const { scope } = await ask(LocateHostedRepository, { address: repository.url });
  reviewed.push({ scope, dir: '/a/clone' }, { scope: 'patches' });
  const { pulls, hasMore } = await ask(ListOpenPulls, { repository: repository.ref });

  expect(pulls.toSorted((a, b) => a.number - b.number)).toMatchObject([
    { number: ready.number, url: ready.url, title: expect.stringMatching(/^Use /), isDraft: false },
    { number: draft.number, title: expect.stringContaining('Try it'), isDraft: true },
  ]);
  expect(hasMore).toBe(false);
  expect(JSON.stringify(pulls)).not.toContain(TOKEN);
  expect(await ask(ListRepositories, {})).toMatchObject({
    hosts: [{ name: repository.ref.host }],
    repositories: [{ scope, kind: 'hosted' }],
  });
  expect((await ask(ListRepositories, { within: ['other/'] })).repositories).toEqual([]);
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

test('only the unmerged branches of a repository that was reviewed can be listed and opened', async () => {
  const { ask, reviewed } = await start();
  const repo = new TestRepo({ 'a.txt': 'a\n' });
  repo.git('branch', 'merged');
  repo.branch('work/totals').commit({ 'b.txt': 'b\n' }, `Use ${TOKEN}`);
  const scope = 'local/shop';
  const notFound = { code: 'not-found', message: expect.not.stringContaining(repo.dir) };
  await expect(ask(ListBranches, { scope })).rejects.toMatchObject(notFound);

  reviewed.push({ scope, dir: repo.dir });
  const listed = await ask(ListBranches, { scope });
  const change = await ask(OpenBranchChange, { scope, branch: 'work/totals' });

  expect(listed).toMatchObject({ base: 'main', branches: [{ name: 'work/totals' }] });
  expect(JSON.stringify(listed)).not.toContain(TOKEN);
  expect((await ask(DescribeChange, { change })).files).toMatchObject([{ path: 'b.txt' }]);
  expect(await ask(ListRepositories, {})).toEqual({ hosts: [], repositories: [{ scope, kind: 'local' }] });
  for (const branch of ['merged', 'work/totals~0', '--all', 'HEAD'])
    await expect(ask(OpenBranchChange, { scope, branch })).rejects.toMatchObject(notFound);
  await expect(ask(ListBranches, { scope: 'local/' })).rejects.toMatchObject(notFound);

  rmSync(repo.dir, { recursive: true });
  await expect(ask(ListBranches, { scope })).rejects.toMatchObject(notFound);
});

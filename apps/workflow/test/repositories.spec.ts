import { Settings } from '@precedent/config';
import {
  FindHostedScopes,
  isWithin,
  ListBranches,
  ListFolderBranches,
  ListRepositories,
  ListReviewedFolders,
  ListReviewedScopes,
  OpenPatchChange,
  OpenScopedPatch,
} from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { tempDir } from '@precedent/testing';
import { workflow } from '../src/index.js';

const [HOSTED, LOCAL] = ['github.com/team/app', 'local/shop'];
const REVIEWED = [{ scope: HOSTED, dir: '/a/clone' }, { scope: LOCAL, dir: '/shop' }, { scope: 'patches' }];

let ports, service, folders;
const ask = (subject, input) => ports.bus.request(subject, input);

beforeEach(async () => {
  ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: tempDir() }));
  const { bus } = ports;
  const allowed = (within) => REVIEWED.filter(({ scope }) => isWithin(scope, within));
  folders = await bus.respond('reasoning', ListReviewedFolders, async ({ within }) => ({
    folders: allowed(within).filter(({ dir }) => dir),
  }));
  await bus.respond('reasoning', ListReviewedScopes, async ({ within }) => ({
    scopes: allowed(within).map(({ scope }) => ({ scope, lastReviewedAt: '2026-01-01T00:00:00Z' })),
  }));
  await bus.respond('gateway', FindHostedScopes, async ({ scopes }) => ({
    hosts: [],
    scopes: scopes.filter((scope) => scope === HOSTED),
  }));
  // Each answers with the folder that it was handed.
  await bus.respond('gateway', ListFolderBranches, async ({ folder = 'none' }) => ({
    base: folder,
    branches: [],
  }));
  await bus.respond('gateway', OpenPatchChange, async ({ folder = 'none' }) => ({
    kind: 'patch',
    patchId: folder,
  }));
  service = await startService(workflow, ports);
});
afterEach(() => service.close().then(() => closePorts(ports)));

test('lists the reviewed repositories that the caller may see', async () => {
  expect((await ask(ListRepositories, {})).repositories).toEqual([
    { scope: HOSTED, kind: 'hosted' },
    { scope: LOCAL, kind: 'local' },
  ]);
  expect((await ask(ListRepositories, { within: ['other/'] })).repositories).toEqual([]);
});

test.each([
  [LOCAL, '/shop'],
  ['local/', 'none'],
  ['patches', 'none'],
])('for the scope %s, the gateway is handed the folder %s', async (scope, folder) => {
  expect((await ask(ListBranches, { scope })).base).toBe(folder);
  expect((await ask(OpenScopedPatch, { patchId: 'p', parts: 1, scope })).patchId).toBe(folder);
});

test("while reasoning is down, only a hosted repository's patch opens, as another's config is unknown", async () => {
  await folders.close();
  const open = (scope) => ask(OpenScopedPatch, { patchId: 'p', parts: 1, scope });

  await expect(open(HOSTED)).resolves.toMatchObject({ kind: 'patch' });
  await expect(open(LOCAL)).rejects.toMatchObject({ code: 'unavailable' });
});

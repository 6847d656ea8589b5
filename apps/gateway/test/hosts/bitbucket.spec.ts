import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { inBackground, Throttled } from '@precedent/hosts';
import { startFakeBitbucket, type FakeBitbucket } from '@precedent/testing';
import { AFTER, BEFORE, hostContract, inline, makeHost, marked } from './host-contract.js';

describe.each([
  ['an access token', { auth: 'access-token', isAdmin: false }],
  ['an administrator’s API token', { auth: 'api-token', isAdmin: true, checksAnswers: true }],
] as const)('Bitbucket, by %s', (_name, options) => {
  let world: FakeBitbucket;
  beforeAll(async () => {
    world = await startFakeBitbucket(options);
  });
  afterAll(() => world.close());

  hostContract(() => world, { pageSize: 3, tellsWriters: options.isAdmin });
});

describe('Bitbucket', () => {
  let world: FakeBitbucket;
  afterEach(() => world.close());

  async function start(options?: Parameters<typeof startFakeBitbucket>[0], by?: 'outsider') {
    world = await startFakeBitbucket(options);
    const repo = await world.repository(BEFORE);
    const pull = await repo.open(AFTER, { by });
    const bodies = async () => (await pull.comments()).map(({ body }) => body);
    return { repo, pull, bodies, host: await makeHost(world.env), ref: { ...repo.ref, number: pull.number } };
  }

  test('a fork’s head is on the fork’s branch, for as long as there is a fork', async () => {
    const { repo, pull, host, ref } = await start({}, 'outsider');

    expect(await host.pull(ref)).toMatchObject({
      head: pull.head.slice(0, 12),
      source: { repository: { ...repo.ref, owner: 'outsider' }, ref: `refs/heads/${pull.branch}` },
    });
    repo.deleteFork();
    expect((await host.pull(ref)).source).toBeUndefined();
  });

  test('nothing is posted on a head that has moved', async () => {
    const { pull, host, ref, bodies } = await start();
    const { head } = pull;
    await pull.push({ 'more.txt': 'more\n' });

    await expect(host.postInline(ref, head, [inline('Late', 5)])).rejects.toMatchObject({ code: 'conflict' });
    expect(await bodies()).toEqual([]);
  });

  test('a batch stops at a comment whose answer is lost, and repeats none', async () => {
    const { pull, host, ref, bodies } = await start();
    world.failNext(({ method }) => method === 'POST' && pull.stored.length === 1, {
      status: 502,
      afterActing: true,
    });
    const batch = [inline('One', 5), inline('Two', 6), inline('Three', 7)];

    await expect(host.postInline(ref, pull.head, batch)).rejects.toMatchObject({ code: 'unavailable' });
    expect(await bodies()).toEqual([marked('One'), marked('Two')]);
  });

  test('an access token learns who it is from its first comment', async () => {
    const { host, ref } = await start({ auth: 'access-token' });
    expect(await host.self()).toBeUndefined();

    const { author } = await host.post(ref, marked('Hello'));

    expect(author.isBot).toBe(true);
    expect(await host.self()).toEqual(author);
  });

  test('a nickname, or somebody else’s permission, is no proof of write access', async () => {
    const { host, ref } = await start({ isAdmin: true });
    const impostor = { id: '{00000000-0000-4000-8000-000000000099}', login: 'maintainer', isBot: false };
    const values = [{ permission: 'admin', user: { uuid: '{1}', nickname: 'maintainer' } }];
    world.failNext('/permissions/', { status: 200, body: { values } });

    expect(await host.canWrite(ref, impostor)).toBe(false);
    expect(await host.canWrite(ref, { ...impostor, id: '" OR permission="write' })).toBeUndefined();
  });

  test('an expired API token says which settings to check', async () => {
    const { host } = await start();
    world.dialect.isTokenExpired = true;

    await expect(host.self()).rejects.toThrow(/BITBUCKET_TOKEN.*BITBUCKET_EMAIL/);
  });

  test('an API token that may not ask who it is names the missing scope', async () => {
    const { host } = await start();
    world.failNext('/user', { status: 403 });

    await expect(host.self()).rejects.toThrow('read:user:bitbucket');
  });

  test('a backfill stops when warned, and goes on once a live request finds the warning gone', async () => {
    const { host, ref } = await start();
    const backfill = () => inBackground(() => host.pulls(ref, 'created'));
    world.setQuota(20, 100, 60_000);

    await backfill();
    await expect(backfill()).rejects.toBeInstanceOf(Throttled);
    world.setQuota(100, 100, 60_000);
    await host.pull(ref);
    expect((await backfill()).items).toHaveLength(1);
  });
});

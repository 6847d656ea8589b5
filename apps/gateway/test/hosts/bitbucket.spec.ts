import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { openSqliteCache } from '@precedent/cache';
import { Settings } from '@precedent/config';
import { startFakeBitbucket, tempDir, type FakeBitbucket } from '@precedent/testing';
import { BitbucketHost } from '../../src/hosts/bitbucket/bitbucket.host.js';
import { pageOf, PullComment, pullOf, WholePull } from '../../src/hosts/bitbucket/schemas.js';
import { threadsOf } from '../../src/hosts/bitbucket/threads.js';
import { inBackground, Throttled } from '../../src/hosts/throttling.js';
import { AFTER, BEFORE, hostContract, inline, marked } from './host-contract.js';

const cache = openSqliteCache(tempDir());
const makeHost = (env) => new BitbucketHost(new Settings(env).hosts.bitbucket, cache);
afterAll(() => cache.close());

describe.each([
  ['an access token', { auth: 'access-token', isAdmin: false }],
  ['an administrator’s API token', { auth: 'api-token', isAdmin: true, checksAnswers: true }],
] as const)('Bitbucket, by %s', (_name, options) => {
  let world: FakeBitbucket;
  beforeAll(async () => {
    world = await startFakeBitbucket(options);
  });
  afterAll(() => world.close());

  hostContract(() => world, makeHost, { pageSize: 3, tellsWriters: options.isAdmin });
});

describe('Bitbucket', () => {
  let world: FakeBitbucket;
  afterEach(() => world.close());

  async function start(options?: Parameters<typeof startFakeBitbucket>[0], by?: 'outsider') {
    world = await startFakeBitbucket(options);
    const repo = await world.repository(BEFORE);
    const pull = await repo.open(AFTER, { by });
    const bodies = async () => (await pull.comments()).map(({ body }) => body);
    return { repo, pull, bodies, host: makeHost(world.env), ref: { ...repo.ref, number: pull.number } };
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

describe('threads', () => {
  const comment = (id: number, more = {}) => PullComment.parse({ id, content: { raw: `#${id}` }, ...more });

  test('keep nested replies together under a deleted comment, without it and without drafts', () => {
    const threads = threadsOf([
      comment(1, { deleted: true, resolution: {}, inline: { path: 'a', from: 3, to: 4 } }),
      comment(2, { parent: { id: 1 } }),
      comment(3, { parent: { id: 2 } }),
      comment(4, { parent: { id: 1 }, pending: true }),
      comment(5, { deleted: true }),
      comment(6, { resolution: null, user: null, inline: { path: 'b', from: null, to: null } }),
    ]);

    expect(threads).toMatchObject([
      { anchor: { path: 'a', side: 'new', line: 4 }, isResolved: true, comments: [{ id: '2' }, { id: '3' }] },
      { anchor: { path: 'b', line: undefined }, isResolved: false, comments: [{ id: '6' }] },
    ]);
  });
});

const samples = process.env.PRECEDENT_TEST_BITBUCKET_SAMPLES;

(samples ? describe : describe.skip)('answers recorded from Bitbucket', () => {
  const sample = (name: string) => JSON.parse(readFileSync(join(samples, `${name}.json`), 'utf8'));
  const read = (json: unknown) => pullOf(WholePull.parse(json), '', { visibility: 'unknown' });

  test('a pull request by an access token', () => {
    expect(read(sample('api-pullrequest'))).toMatchObject({
      state: 'merged',
      author: { login: 'gitflow', isBot: true },
      updatedAt: '2023-10-31T12:24:15.443Z',
      head: '2ae150fc05f8',
      source: { repository: { owner: 'carol' }, ref: 'refs/heads/feature/links' },
      target: { branch: 'dev', commit: '67a6aa42721a' },
    });
  });

  test.each(['created', 'updated', 'fulfilled', 'comment_created'])(
    'the pull request of a %s event',
    (event) => {
      const { head, source, author } = read(sample(`webhook-pullrequest-${event}`).pullrequest);

      expect([head, source.ref, author.id].join(' ')).toMatch(/^[\da-f]{12} refs\/heads\/\S+ \{.+\}$/);
    },
  );

  test('comments', () => {
    const { items } = pageOf(PullComment).parse(sample('api-comments-page'));

    expect(threadsOf(items)).toHaveLength(5);
    expect(threadsOf([PullComment.parse(sample('api-inline-comment'))])).toMatchObject([
      { anchor: { path: 'README.md', side: 'new', line: 5 }, comments: [{ body: 'Lovely comment' }] },
    ]);
  });
});

import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { inBackground, Throttled } from '@precedent/hosts';
import { bytesUnder, startFakeGitHub, tempDir, type FakeGitHub } from '@precedent/testing';
import { AFTER, BEFORE, hostContract, inline, makeHost, marked, threadWith } from './host-contract.js';

const home = tempDir();

describe.each(['token', 'app'] as const)('GitHub, by %s', (auth) => {
  let world: FakeGitHub;
  beforeAll(async () => {
    world = await startFakeGitHub({ auth, checksAnswers: auth === 'app' });
  });
  afterAll(() => world.close());

  hostContract(() => world, { pageSize: 3 });
});

describe('GitHub', () => {
  let world: FakeGitHub;
  afterEach(() => world.close());

  async function start(options?: Parameters<typeof startFakeGitHub>[0], by?: 'outsider') {
    world = await startFakeGitHub(options);
    const repo = await world.repository(BEFORE);
    const pull = await repo.open(AFTER, { by });
    const host = await makeHost(world.env);
    const ref = { ...repo.ref, number: pull.number };
    const post = (...comments) => host.postInline(ref, pull.head, comments, marked('Cover'));
    const bodies = async () => (await pull.comments()).map(({ body }) => body);
    return { repo, pull, host, ref, post, bodies };
  }
  const count = (pattern: RegExp) =>
    world.requests.filter(({ method, path }) => pattern.test(`${method} ${path}`)).length;
  const EXCHANGE = /^POST .*access_tokens$/;
  const REVIEW = /^POST .*reviews$/;

  describe('a review', () => {
    test('is one request, and its text is a thread that can be edited', async () => {
      const { host, ref, pull, post } = await start();

      expect(await post()).toEqual([]);
      await post(inline('One', 5), inline('Two', 20));
      const { thread, comment } = await threadWith(host, ref, marked('Cover'));
      await host.edit(ref, thread, comment, marked('New cover'));

      expect(count(REVIEW)).toBe(1);
      expect(pull.reviews).toMatchObject([{ body: marked('New cover') }]);
    });

    test('with bad anchors still posts the rest as one review', async () => {
      const { pull, post, bodies } = await start();
      const bad = [inline('Between hunks', 14), inline('Across hunks', 20, { startLine: 7 })];

      expect(await post(inline('One', 5), ...bad, inline('Old', 6, { side: 'old' }))).toEqual(bad);

      expect(await bodies()).toEqual([marked('One'), marked('Old')]);
      expect(pull.reviews).toHaveLength(1);
    });

    test('finds the bad anchor without the list of files', async () => {
      const { post, bodies } = await start();
      world.failNext('/files', { status: 404 });
      const bad = inline('Astray', 14);

      expect(await post(inline('One', 5), bad, inline('Two', 20))).toEqual([bad]);
      expect(await bodies()).toEqual([marked('One'), marked('Two')]);
    });

    test('that is refused for another reason blames no anchor', async () => {
      const { post } = await start();
      const errors = ['User can only have one pending review per pull request'];
      world.failNext(REVIEW, { status: 422, body: { message: 'Unprocessable Entity', errors } });

      await expect(post(inline('One', 5))).rejects.toThrow('one pending review');
    });

    test('of a commit that was force-pushed away is a conflict', async () => {
      const { repo, pull, host, ref } = await start();
      const { head } = pull;
      await repo.commit({ 'other.txt': 'other\n' });
      await pull.rebase();

      await expect(host.postInline(ref, head, [inline('One', 5)], marked('Cover'))).rejects.toMatchObject({
        code: 'conflict',
      });
    });

    test('whose answer is lost is not sent again', async () => {
      const { post, bodies } = await start();
      world.failNext(REVIEW, { status: 502, afterActing: true });

      await expect(post(inline('One', 5))).rejects.toMatchObject({ code: 'unavailable' });
      expect(await bodies()).toEqual([marked('One')]);
    });
  });

  describe('threads', () => {
    test('follow a moved line, and have none once it is changed', async () => {
      const { pull, host, ref, post } = await start();
      await post(inline('Changed', 5), inline('Moved', 20));
      const [[path, text]] = Object.entries(AFTER);
      await pull.push({ [path]: text.replace('five\n', 'FIVE\nand a half\n') });

      const anchors = (await host.threads(ref)).flatMap(({ anchor }) => anchor ?? []);

      expect(anchors.map(({ line }) => line)).toEqual([undefined, 21]);
    });

    test('are resolved beyond the first page of GraphQL, and unresolved when it fails', async () => {
      const { pull, host, ref, post } = await start({ pageSize: 2 });
      await post(inline('One', 5), inline('Two', 6), inline('Three', 7));
      await pull.resolve((await pull.comments())[2].id);
      const resolved = async () => (await host.threads(ref)).filter(({ isResolved }) => isResolved);
      expect(await resolved()).toMatchObject([{ comments: [{ body: marked('Three') }] }]);

      for (const failure of [
        { status: 404 },
        { status: 200, body: { errors: [{ message: 'Forbidden' }] } },
      ]) {
        world.failNext('/graphql', failure);
        expect(await resolved()).toEqual([]);
      }

      world.failNext('/graphql', { status: 200, body: { errors: [{ message: 'API rate limit exceeded' }] } });
      await expect(inBackground(resolved)).rejects.toBeInstanceOf(Throttled);
      expect(await resolved()).toEqual([]);
    });

    test('leave out a pending review', async () => {
      const { host, ref } = await start();
      world.failNext(/pulls\/1\/comments/, { status: 200, body: [{ id: 2, pull_request_review_id: 1 }] });
      world.failNext('/reviews', { status: 200, body: [{ id: 1, state: 'PENDING', body: 'Draft' }] });

      expect(await host.threads(ref)).toEqual([]);
    });
  });

  test('a server that sends only what is essential is understood', async () => {
    const { host, ref, pull } = await start();
    const essentials = { number: 1, head: { sha: 'a' }, base: { ref: 'main', sha: 'b' } };
    world.failNext(/pulls\/1$/, { status: 200, body: essentials });
    world.failNext(/pulls\/1\/comments/, {
      status: 200,
      body: [{ id: 2, path: 'a', body: 'Hm', user: null }],
    });
    world.failNext('/reviews', { status: 404 });

    expect(await host.pull(ref)).toMatchObject({ url: pull.url, state: 'open', visibility: 'unknown' });
    expect(await host.threads(ref)).toMatchObject([
      { anchor: { path: 'a', side: 'new' }, comments: [{ author: { login: 'ghost' }, mayHaveVotes: true }] },
    ]);
  });

  test('an internal repository is neither public nor private', async () => {
    const { host, ref, repo } = await start();
    repo.isPrivate = false;
    world.failNext('GET', { status: 200, body: { private: true, visibility: 'internal' } });

    expect(await host.repository(ref)).toEqual({ visibility: 'unknown' });
    expect(await host.repository(ref)).toEqual({ visibility: 'public' });
  });

  test('a deleted fork’s head is still a ref of the repository', async () => {
    const { host, ref, repo } = await start({}, 'outsider');
    repo.deleteFork();

    expect((await host.pull(ref)).source).toEqual({ repository: repo.ref, ref: 'refs/pull/1/head' });
  });

  test('write access belongs to an account, and not to its login', async () => {
    const { host, ref } = await start();
    const canWrite = (id: string, login: string) => host.canWrite(ref, { id, login, isBot: false });

    expect(await canWrite('1', 'maintainer')).toBe(true);
    expect(await canWrite('99', 'maintainer')).toBe(false);
    expect(await canWrite('99', 'nobody')).toBe(false);
    expect(await canWrite('99', '../maintainer')).toBeUndefined();
    world.failNext('/permission', { status: 403 });
    expect(await canWrite('1', 'maintainer')).toBeUndefined();
  });

  test('a backfill stops at a fifth of the quota, and a live review goes on', async () => {
    const { host, ref } = await start();
    world.setQuota(21, 100, 60_000);
    const backfill = () => inBackground(async () => (await makeHost(world.env)).pulls(ref, 'created'));

    await backfill();
    await backfill();
    await expect(backfill()).rejects.toBeInstanceOf(Throttled);
    expect(world.requests).toHaveLength(2);
    expect((await host.pull(ref)).number).toBe(1);
  });

  describe('knows itself', () => {
    test.each([
      ['token', 'precedent-bot'],
      ['app', 'precedent[bot]'],
      ['actions', 'github-actions[bot]'],
    ] as const)('by %s as %s', async (auth, login) => {
      const { host, ref } = await start({ auth });
      const { author } = await host.post(ref, marked('Hello'));

      expect(author.login).toBe(login);
      expect(await host.self(ref)).toEqual(author);
    });

    test('as another App, when a workflow holds that App’s token', async () => {
      const { host, ref } = await start({ auth: 'actions' });
      world.failNext('/graphql', { status: 200, body: { data: { viewer: { login: 'other[bot]' } } } });

      expect(await host.self(ref)).toMatchObject({ id: 'other[bot]' });
    });

    test('as Actions without GraphQL, and not at all after some other refusal', async () => {
      const { host, ref } = await start({ auth: 'actions' });
      world.failNext('/graphql', { status: 404 });
      expect(await host.self(ref)).toMatchObject({ id: 'github-actions[bot]' });

      world.failNext('/user', { status: 403, body: { message: 'Forbidden' } });
      expect(await (await makeHost(world.env)).self(ref)).toBeUndefined();
    });
  });

  describe('an App', () => {
    test('gets one token for an installation, and stores it nowhere', async () => {
      const { host, ref } = await start({ auth: 'app' });
      const other = await world.repository(BEFORE);
      world.setQuota(10, 100, 60_000);

      await host.pull(ref);
      await host.remote(ref);
      await host.repository(other.ref);

      expect([count(/installation$/), count(EXCHANGE)]).toEqual([2, 1]);
      expect(bytesUnder(home)).not.toContain(world.dialect.tokens.all()[0]);
    });

    test('renews a token that is about to expire', async () => {
      const { host, ref } = await start({ auth: 'app', tokenLifeMs: 60_000 });

      expect(await host.remote(ref)).not.toEqual(await host.remote(ref));
    });

    test('renews a refused token once, also when it was installed again', async () => {
      const { host, ref, bodies } = await start({ auth: 'app' });
      await host.pull(ref);
      world.dialect.tokens.expireAll();
      world.dialect.installationId += 1;

      await host.post(ref, marked('Once'));
      expect(await bodies()).toEqual([marked('Once')]);
      expect(count(EXCHANGE)).toBe(2);

      for (let times = 0; times < 3; times++) world.failNext('/pulls/1', { status: 401 });
      await expect(host.pull(ref)).rejects.toMatchObject({ code: 'invalid-input' });
      expect(count(EXCHANGE)).toBe(3);
    });

    test('says what is wrong with its set-up', async () => {
      const { host, ref } = await start({ auth: 'app' });
      const pullWith = async (env) => (await makeHost({ ...world.env, ...env })).pull(ref);

      await expect(pullWith({ GITHUB_APP_PRIVATE_KEY: 'a key' })).rejects.toThrow('.pem file');
      await expect(pullWith({ GITHUB_APP_ID: '1' })).rejects.toThrow('Check GITHUB_APP_ID');
      await expect(host.pull({ ...ref, name: 'absent' })).rejects.toThrow('install the App');
      world.failNext(EXCHANGE, { status: 422 });
      await expect(host.pull(ref)).rejects.toThrow('Pull requests: write');
    });
  });
});

import { createHmac } from 'node:crypto';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { Settings } from '@precedent/config';
import { GetReview, OpenGitChange, PullChanged, ReviewRequested } from '@precedent/contracts';
import { closePorts, openPorts } from '@precedent/service';
import {
  describeWithNats,
  draft,
  eventually,
  finds,
  listenOnLoopback,
  reviewer,
  TestProcess,
} from '@precedent/testing';
import { Context } from '../src/context.js';
import { describeSetUp, mayPrintLink } from '../src/commands/serve-set-up.js';
import { ON_THE_BUG, Workbench } from './workbench.js';

// These run what `npm test` has built, as real processes.
const CLI = fileURLToPath(new URL('../dist/bundle/main.js', import.meta.url));
const INGEST = fileURLToPath(new URL('../../ingest/dist/main.js', import.meta.url));
const bench = new Workbench();
const withServices = (work) => new Context({ env: bench.env }).withServices('test', work);

async function serve(env = {}) {
  const server = new TestProcess(process.execPath, [CLI, 'serve', '--port', '0'], {
    ...bench.env,
    ...env,
  });
  await server.printed('Sign in:');
  return Object.assign(server, { url: /^Listening on (\S+)$/m.exec(server.stderr)[1] });
}

/** Leaves a review in the data folder's queue, and gives the means to let its model answer. */
async function queueReview() {
  const held = Promise.withResolvers();
  const answer = reviewer(finds(draft(ON_THE_BUG)));
  bench.model.script = (...call) => held.promise.then(() => answer(...call));
  bench.repo.commit({}, 'Skip the last item');
  const change = await withServices((bus) =>
    bus.request(OpenGitChange, { dir: bench.repo.dir, base: 'HEAD~1', head: 'HEAD' }),
  );
  const ports = await openPorts(new Settings(bench.env));
  await ports.bus.publish(ReviewRequested, { reviewId: 'r1', scope: 'team', change }, 'r1');
  await closePorts(ports);
  return held.resolve;
}

const theReview = () => withServices((bus) => bus.request(GetReview, { reviewId: 'r1' }));

function deliver(url) {
  const body = JSON.stringify({
    action: 'opened',
    repository: { full_name: 'a/b' },
    pull_request: { number: 1 },
  });
  const signature = createHmac('sha256', 'a secret').update(body).digest('hex');
  const headers = { 'x-gitea-event': 'pull_request', 'x-gitea-signature': signature };
  return fetch(`${url}/webhooks/gitea`, { method: 'POST', body, headers });
}

test.each(['SIGTERM', 'SIGINT'])(
  'on %s, serve stops intake and finishes the running review',
  async (signal) => {
    const release = await queueReview();
    const server = await serve({ GITEA_WEBHOOK_SECRET: 'a secret' });
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:[1-9]/);
    expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
    await server.until('the model call', () => bench.model.calls.length > 0);

    const exited = server.kill(signal);
    await server.printed('Stopping');
    expect([(await fetch(`${server.url}/readyz`)).status, (await deliver(server.url)).status]).toEqual([
      503, 503,
    ]);
    release();

    expect([await exited, server.stdout]).toEqual([0, '']);
    expect(await theReview()).toMatchObject({ status: 'complete', findings: [{ line: 3 }], notices: [] });
  },
);

test('after SIGKILL, the next serve has the review and the webhook that the last one had taken', async () => {
  const release = await queueReview();
  const killed = await serve({ GITEA_WEBHOOK_SECRET: 'a secret' });
  await killed.until('the model call', () => bench.model.calls.length > 0);
  expect((await deliver(killed.url)).status).toBe(202);
  await killed.kill('SIGKILL');
  release();

  const next = await serve();
  await eventually(async () =>
    expect(await theReview()).toMatchObject({ status: 'complete', findings: [{ line: 3 }] }),
  );
  expect(await next.kill()).toBe(0);
  const ports = await openPorts(new Settings(bench.env));
  const hint = await new Promise((resolve) =>
    ports.bus.consume('test', PullChanged, async (one) => resolve(one)),
  );
  await closePorts(ports);
  expect(hint.pull).toEqual({ host: 'gitea', owner: 'a', name: 'b', number: 1 });
});

test('with no token set, the printed link signs in, and commands beside the server give other ways in', async () => {
  const server = await serve({ PRECEDENT_LOG_LEVEL: 'debug' });
  const link = /^Sign in: (\S+)$/m.exec(server.stderr)[1];
  const reviews = async (headers) => (await fetch(`${server.url}/api/reviews`, { headers })).status;
  const cookieOf = async (url) => ({
    cookie: (await fetch(url, { redirect: 'manual' })).headers.get('set-cookie')?.split(';')[0] ?? '',
  });
  expect([
    await reviews({}),
    await reviews(await cookieOf(link)),
    await reviews(await cookieOf(link)),
  ]).toEqual([401, 200, 401]);
  expect(await reviews(await cookieOf((await bench.run(['sign-in'])).stdout))).toBe(200);

  const { id, token } = await bench.json('token', 'create', 'ci', '--scope', 'team');
  expect(await reviews({ authorization: `Bearer ${token}` })).toBe(200);
  expect((await bench.run(['token', 'list'])).stdout).toContain(`${id}  ci  viewer in team  until`);
  await bench.json('token', 'revoke', id);
  expect(await reviews({ authorization: `Bearer ${token}` })).toBe(401);
  expect(await server.kill()).toBe(0);
  expect(server.stderr.split(link.split('=')[1])).toHaveLength(2);
  expect(server.stderr).not.toContain(token);
});

test.each([
  [{}, 'http://0.0.0.0:1', true],
  [{ PRECEDENT_ADMIN_TOKEN: 't' }, 'http://127.0.0.1:1', true],
  [{ PRECEDENT_ADMIN_TOKEN: 't' }, 'http://0.0.0.0:1', false],
  [{ PRECEDENT_ADMIN_TOKEN: 't', PRECEDENT_CONSOLE_URL: 'https://example.com' }, 'http://127.0.0.1:1', false],
])('with %j at %s, a link may go to a log: %s', (env, url, may) => {
  expect(mayPrintLink(new Settings(env), url, false)).toBe(may);
});

test.each([
  [['--port', '65536'], {}, 'from 0 to 65535'],
  [['--port', ''], {}, 'from 0 to 65535'],
  [['--host', ''], {}, 'must be an address'],
  [[], { PRECEDENT_ACCESS: 'everybody' }, 'PRECEDENT_ACCESS: "everybody" must read'],
  [[], { PORT: 'http' }, 'PORT: must be a port number'],
  [[], { GITEA_TOKEN: 't' }, 'GITEA_TOKEN needs GITEA_URL'],
  [[], { REDIS_URL: 'localhost:6379' }, 'REDIS_URL: must be a redis://'],
  [[], { REDIS_URL: 'redis://localhost/team' }, 'the number of a database'],
  [[], { REDIS_URL: 'redis://localhost?namespace=a:b' }, 'must be ?namespace='],
  [[], { PRECEDENT_ACK_WAIT_SECONDS: '0' }, 'at least 1'],
])('serve %j with %j is bad input', async (args, env, message) => {
  Object.assign(bench.env, env);
  const { status, stderr } = await bench.run(['serve', ...args]);

  expect([status, stderr.trimEnd().split('\n')]).toEqual([2, [expect.stringContaining(message)]]);
});

test('a busy port is one line and a failure', async () => {
  const holder = createServer();
  const { status, stderr } = await bench.run(['serve', '--port', String(await listenOnLoopback(holder))]);
  holder.close();

  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: Cannot listen on .* in use.*\n$/)]);
});

test("another tool's PORT or REDIS_URL does not stop a one-shot command", async () => {
  Object.assign(bench.env, { PORT: 'http', REDIS_URL: 'elsewhere' });

  expect(await bench.json('memory', 'list')).toEqual([]);
});

test.each([
  [{}, 'GitHub: not configured'],
  [
    { GITHUB_TOKEN: 't', GITHUB_WEBHOOK_SECRET: 's' },
    'GitHub: https://github.com, with webhooks at /webhooks/github',
  ],
  [{ BITBUCKET_TOKEN: 't' }, 'webhooks are refused. Set BITBUCKET_WEBHOOK_SECRET.'],
  [{ GITEA_WEBHOOK_SECRET: 's' }, 'nothing is reviewed. Set GITEA_TOKEN.'],
  [{}, 'Model: none, so nothing is posted.'],
  [{ PRECEDENT_POST_WITHOUT_MODEL: '1' }, 'Model: none. Reviews are posted all the same'],
  [{ ANTHROPIC_API_KEY: 'k', PRECEDENT_MODEL: 'm' }, 'Model: m'],
  [{ SLACK_BOT_TOKEN: 'b' }, 'Slack: nothing is heard'],
  [{ SLACK_SIGNING_SECRET: 's' }, 'Slack: events at /webhooks/slack, but nothing is answered'],
  [{ SLACK_BOT_TOKEN: 'b', SLACK_APP_TOKEN: 'a' }, 'Set PRECEDENT_SLACK_CHANNELS'],
  [{ SLACK_BOT_TOKEN: 'b', SLACK_APP_TOKEN: 'a', PRECEDENT_SLACK_CHANNELS: 'C1=app' }, 'Socket Mode, for C1'],
  [{ PRECEDENT_HOME: '/data', REDIS_URL: 'redis://:pw@cache' }, 'Data: /data; the cache in Redis'],
])('with %j, serve says "%s"', (env, line) => {
  expect(describeSetUp(new Settings(env))).toContainEqual(expect.stringContaining(line));
});

await describeWithNats('ingest in its own process', (freshUrl) => {
  test('logs its port, and takes webhooks there', async () => {
    const env = { ...bench.env, NATS_URL: freshUrl(), PORT: '0', GITEA_WEBHOOK_SECRET: 'a secret' };
    const ingest = new TestProcess(process.execPath, [INGEST], env);
    await ingest.printed('Ready');
    const { port } = JSON.parse(/.*"Ready".*/.exec(ingest.stderr)[0]);

    expect((await deliver(`http://127.0.0.1:${port}`)).status).toBe(202);
    expect(await ingest.kill()).toBe(0);
  });
});

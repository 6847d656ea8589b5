// Starts the nine services, NATS and Redis as the chart and the Dockerfile say to, as processes on loopback.
import { chmodSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  changedLinesIn,
  draft,
  eventually,
  finds,
  freePort,
  reviewer,
  ScriptedModel,
  SERVICE_NAMES,
  startFakeGitHub,
  startFakeSlack,
  tempDir,
  TestProcess,
} from '@precedent/testing';
import { imageConfigOf } from '../image/dockerfile.js';
import { isNeeded } from '../image/needed.js';
import { CHART, contentsOf, HOLDERS, render, started } from './chart.js';
import { describeWith, pathOf, ROOT, run } from './tools.js';

/** deploy/image/rehearse.js names the image's own files. Otherwise they are the checkout's, as `npm test` built it. */
const BUILT = process.env.PRECEDENT_TEST_IMAGE_APP;
const ADMIN_TOKEN = 'a-long-admin-token-for-tests';
const image = imageConfigOf(`${ROOT}Dockerfile`);

/** A stand-in for a container: its folders are new, and in a rehearsal as root its user is the image's. */
function container(args, variables) {
  const root = tempDir();
  chmodSync(root, 0o755);
  for (const folder of ['data', 'models', 'tmp']) {
    mkdirSync(join(root, folder));
    chmodSync(join(root, folder), 0o777);
  }
  const place = (value) =>
    value.replace(/^\/(data|models|tmp)\b/, `${root}$&`).replace(/^\/app/, BUILT ?? ROOT);
  const inImage = Object.entries(image.env).map(([name, value]) => [
    name,
    place(value.replace('$PATH', process.env.PATH)),
  ]);
  const env = {
    ...Object.fromEntries(inImage),
    TMPDIR: `${root}/tmp`,
    PRECEDENT_LISTEN_ADDRESS: '127.0.0.1',
    ...variables,
  };
  const [uid, gid] = image.user.split(':');
  const asUser =
    BUILT && process.getuid() === 0 ? ['setpriv', '--reuid', uid, '--regid', gid, '--clear-groups'] : [];
  const command = [...asUser, ...image.entrypoint, ...args];
  return new TestProcess('sh', ['-c', 'cd "$0" && exec "$@"', place(image.workdir), ...command], env);
}

async function outputOf(command) {
  expect([await command.exited, command.stderr]).toEqual([0, expect.any(String)]);
  return command.stdout;
}

test.each([
  ['apps/reasoning/prompts/match.md', true],
  ['apps/cli/sample/base/src', true],
  ['apps/web/dist/site/index.html', true],
  ['apps/web/node_modules', false],
  ['apps/gateway/src', false],
  ['libs/testing', false],
  ['node_modules/zod/index.d.ts', false],
  ['node_modules/onnxruntime-node/bin/napi-v6/linux', true],
  ['node_modules/onnxruntime-node/bin/napi-v6/linux/arm64/libonnxruntime.so.1', true],
  ['node_modules/onnxruntime-node/bin/napi-v6/linux/x64', false],
  ['node_modules/onnxruntime-node/bin/napi-v6/darwin', false],
  ['node_modules/@ast-grep/lang-go/prebuilds/prebuild-Linux-ARM64/parser.so', true],
  ['node_modules/@ast-grep/lang-go/prebuilds/prebuild-macOS-ARM64', false],
])('an arm64 image needs %s: %s', (path, needed) => {
  expect(isNeeded(path, 'arm64')).toBe(needed);
});

describeWith(['helm', 'nats-server', 'redis-server', 'tini'], 'the services as the chart starts them', () => {
  let host, slack, model;
  beforeAll(async () => {
    const objects = reviewer(({ prompt }) => {
      const lines = changedLinesIn(prompt).filter(({ quote }) => quote.includes('length - 1'));
      return lines.length > 0 ? finds(...lines.map(draft)) : { answer: { lessons: [], relations: [] } };
    });
    [host, slack, model] = await Promise.all([
      startFakeGitHub(),
      startFakeSlack(),
      ScriptedModel.start(objects),
    ]);
  });
  afterAll(() => Promise.all([host.close(), slack.close(), model.close()]));

  test('each with its own settings and users, review for a webhook and for Slack, and stop cleanly', async () => {
    const repository = await host.repository({ 'README.md': '# Shop\n' });
    const given = Object.entries({
      ...host.env,
      ...slack.env,
      ...model.env(),
      PRECEDENT_ADMIN_TOKEN: ADMIN_TOKEN,
      PRECEDENT_EMBEDDING_MODEL: 'none',
      PRECEDENT_DEPTH: 'fast',
      PRECEDENT_SLACK_CHANNELS: `${slack.channel}=${repository.url}`,
    });
    const isSecret = ([name]) => Object.values(HOLDERS).flat().includes(name);
    const chart = await render({ settings: Object.fromEntries(given.filter((one) => !isSecret(one))) });
    const secrets = {
      precedent: Object.fromEntries(given.filter(isSecret)),
      'precedent-passwords': contentsOf(chart.named('passwords', 'Secret')),
    };
    const ports = {};
    for (const name of ['nats', 'redis', ...SERVICE_NAMES]) ports[name] = String(await freePort());
    const specOf = (name) => {
      const text = JSON.stringify(started(chart.containerOf(name), secrets));
      return JSON.parse(
        text.replace(/precedent-(nats|redis):\d+/g, (_, store) => `127.0.0.1:${ports[store]}`),
      );
    };

    const here = {
      '/data': tempDir(),
      8222: '-1',
      '/etc/precedent/nats-users.conf': `${CHART}/files/nats-users.conf`,
    };
    const natsArgs = [
      ...specOf('nats').args.map((arg) => here[arg] ?? arg),
      '--addr',
      '127.0.0.1',
      '--port',
      ports.nats,
    ];
    const nats = new TestProcess(pathOf('nats-server'), natsArgs, specOf('nats').env);
    const redis = new TestProcess(pathOf('redis-server'), [
      ...specOf('redis').args,
      '--bind',
      '127.0.0.1',
      '--port',
      ports.redis,
    ]);
    await Promise.all([nats.printed('Server is ready'), redis.printed('Ready to accept')]);
    // Qdrant has suites of its own, and one replica of memory can do with the embedded index.
    const services = SERVICE_NAMES.map((name) =>
      container(specOf(name).args, { ...specOf(name).env, QDRANT_URL: '', PORT: ports[name] }),
    );
    for (const service of services) await service.printed('"Ready"');
    const urlOf = (name) => `http://127.0.0.1:${ports[name]}`;
    for (const name of SERVICE_NAMES) {
      const { startupProbe, readinessProbe, livenessProbe, ports: named } = chart.containerOf(name);
      for (const { httpGet } of [startupProbe, readinessProbe, livenessProbe]) {
        expect(named).toContainEqual({ name: httpGet.port, containerPort: Number(image.env.PORT) });
        expect([name, await (await fetch(urlOf(name) + httpGet.path)).text()]).toEqual([name, 'ok\n']);
      }
    }
    const healthcheck = BUILT
      ? image.healthcheck
      : image.healthcheck.map((arg) => arg.replace('bin/', 'deploy/image/bin/'));
    await outputOf(container(healthcheck, { PORT: ports.graph }));

    const api = async (path, body = undefined) => {
      const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/json' };
      const method = body ? 'POST' : 'GET';
      const response = await fetch(`${urlOf('console')}/api${path}`, {
        method,
        headers,
        body: JSON.stringify(body),
      });
      expect(response.ok || (await response.text())).toBe(true);
      return response.json();
    };
    await repository.sendWebhooksTo(`${urlOf('ingest')}/webhooks/github`);
    slack.sendEventsTo(urlOf('ingest'));
    const pull = await repository.open({ 'cart.py': 'def last(cart):\n    return cart.length - 1\n' });
    await eventually(async () => expect(await pull.comments()).toHaveLength(2));
    const [{ id }] = (await api('/reviews')).reviews;
    const review = await api(`/reviews/${id}`);
    expect(review).toMatchObject({
      status: 'complete',
      findings: [{ line: 2 }],
      impact: { nodes: [{ path: 'cart.py' }] },
    });

    await api(`/findings/${review.findings[0].id}/verdict`, { verdict: 'reject', reason: 'It is an index.' });
    const mention = await slack.mention(slack.channel, `review ${pull.url}`);
    const [summary] = await eventually(
      () => (expect(slack.replies(mention)).toHaveLength(1), slack.replies(mention)),
    );
    expect(summary.shown).toContain('No findings');
    expect((await api('/dead-letters')).letters).toEqual([]);

    const keysOf = (user, ...command) =>
      run('redis-cli', [
        '-u',
        specOf(user).env.REDIS_URL.replace(/\?.*/, ''),
        '--no-auth-warning',
        ...command,
      ]);
    const key = (await keysOf('cache', '--scan', '--pattern', 'cache:*')).split('\n')[0];
    expect(await keysOf('cache', 'exists', key)).toBe('1\n');
    expect(await keysOf('ingest', 'get', key)).toContain('NOPERM');

    if (BUILT) {
      expect(await (await fetch(urlOf('console'))).text()).toContain('<script');
      expect(await outputOf(container(['precedent', 'dead-letters', 'list'], specOf('admin').env))).toContain(
        'No dead',
      );
      const alone = container(image.command, { PORT: '0', PRECEDENT_EMBEDDING_MODEL: 'none' });
      await alone.printed('"Ready"');
      expect(await alone.kill()).toBe(0);
    }

    expect(await Promise.all(services.map((service) => service.kill()))).toEqual(services.map(() => 0));
    expect(nats.stderr.match(/.*Violation.*/g)).toBeNull();
    expect(
      services.flatMap(({ stderr }) => stderr.match(/.*("level":"(warn|error)"|NOPERM).*/g) ?? []),
    ).toEqual([]);
  });
});

import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { redact } from '@precedent/redaction';
import {
  draft,
  finds,
  isJudging,
  listenOnLoopback,
  ScriptedModel,
  tempDir,
  TestProcess,
} from '@precedent/testing';
import { openerFor } from '../src/commands/demo/open-browser.js';
import { sampleFiles } from '../src/commands/demo/sample.js';

const MAIN = fileURLToPath(new URL('../dist/bundle/main.js', import.meta.url));

/** With no home of git's, and so no identity. */
function startDemo(env = {}, args = []) {
  const [home, temporary] = [tempDir(), tempDir()];
  const demo = new TestProcess(process.execPath, [MAIN, 'demo', ...args], {
    ...{ HOME: home, PRECEDENT_HOME: home, TMPDIR: temporary, NODE_DISABLE_COMPILE_CACHE: '1' },
    ...{ PRECEDENT_EMBEDDING_MODEL: 'none', ...env },
  });
  return Object.assign(demo, { leftBehind: () => [...readdirSync(home), ...readdirSync(temporary)] });
}

async function signIn(demo) {
  await demo.printed('Ctrl-C');
  const link = /^Sign in: (\S+)$/m.exec(demo.stderr)[1];
  const cookie = (await fetch(link, { redirect: 'manual' })).headers.getSetCookie()[0].split(';')[0];
  return async (path) => (await fetch(new URL(`/api/${path}`, link), { headers: { cookie } })).json();
}

let bystander, port, heard;
beforeAll(async () => {
  heard = 0;
  bystander = createServer((_, response) => response.writeHead(500).end()).on('connection', () => heard++);
  port = await listenOnLoopback(bystander);
});
afterAll(() => new Promise((resolve) => bystander.close(resolve).closeAllConnections()));

test("with no key it shows what code alone finds, and touches nothing of the user's", async () => {
  const url = `http://127.0.0.1:${port}`;
  const demo = startDemo({
    ...{
      NATS_URL: `nats://127.0.0.1:${port}`,
      REDIS_URL: `redis://127.0.0.1:${port}`,
      QDRANT_URL: url,
      PRECEDENT_URL: url,
    },
    ...{
      GITEA_URL: url,
      GITEA_TOKEN: 'none',
      SLACK_API_URL: url,
      SLACK_BOT_TOKEN: 'xoxb-1',
      SLACK_APP_TOKEN: 'xapp-1',
    },
  });
  const get = await signIn(demo);
  const { reviews } = await get('reviews');
  const titled = (word) =>
    get(`reviews/${reviews.find(({ title, comparisonId }) => title.includes(word) && !comparisonId).id}`);
  const [careless, insecure, clean] = await Promise.all(['express', 'support', 'delivery'].map(titled));
  const found = ({ findings }) => findings.map(({ source, path }) => `${source} ${path}`).sort();

  expect(demo.stdout).toContain('No model read the code');
  expect(demo.stdout + demo.stderr).not.toContain('"level"');
  expect(await get('session')).toMatchObject({ isSample: true, model: null, hosts: [] });
  expect(found(careless)).toEqual([
    'check src/payments/charge.ts',
    'check src/pricing/express.ts',
    'check src/pricing/express.ts',
    'history src/payments/charge.ts',
  ]);
  expect(careless.withheld).toMatchObject([{ path: 'scripts/count-express.ts' }]);
  expect(careless.impact.nodes.filter(({ risk }) => risk === 'red')).toMatchObject([
    { path: 'src/payments/charge.ts' },
  ]);
  expect(found(insecure)).toEqual([
    'check src/support/search-orders.ts',
    'check src/support/tickets.ts',
    'secret src/support/tickets.ts',
  ]);
  expect(JSON.stringify([demo.stdout, insecure, await get(`reviews/${insecure.id}/diff`)])).not.toContain(
    'FakeToken',
  );
  expect(clean).toMatchObject({ status: 'complete', model: null, findings: [] });

  const memory = (id) => get(`memories/${id}?scope=sample/orders`);
  const lesson = await memory(
    careless.findings.find(({ source }) => source === 'check').citations[0].memoryId,
  );
  expect(await memory(lesson.evidence[0].memoryId)).toMatchObject({ kind: 'thread', pr: lesson.pr });
  expect((await get('playbook?scope=sample/orders')).rejections).toHaveLength(2);
  expect((await get('pulls?scope=sample/orders')).branches).toHaveLength(3);
  expect((await get('files/history?scope=sample/orders&path=src/payments/charge.ts')).reverts).toMatchObject([
    { text: expect.stringContaining('charged customers twice') },
  ]);
  expect((await get(`comparisons/${reviews[0].comparisonId}`)).added).toHaveLength(4);
  expect((await get('insights')).days.reduce((sum, day) => sum + day.reviews, 0)).toBe(3);

  expect(await demo.kill('SIGINT')).toBe(0);
  expect(demo.leftBehind()).toEqual([]);
  expect(heard).toBe(0);
});

test('a model reviews the sample too, and what the team rejected is silenced', async () => {
  const orm = draft({
    ...{
      path: 'scripts/count-express.ts',
      line: 3,
      quote: "await query<{ count: number }>('select count(*)",
      category: 'maintainability',
    },
    ...{
      title: 'Replace raw SQL with an ORM',
      impact: 'Raw SQL queries are hard to maintain.',
      fix: 'Replace the raw SQL query with an ORM or a query builder.',
    },
  });
  const judge = ({ prompt }) => {
    const isCovered = (pair) =>
      /the ORM that we tried[^]*kind="finding"[^]*Raw SQL queries are hard/.test(pair);
    const pairs = prompt.split(/^# Pair \d+$/m).slice(1);
    return {
      answer: {
        rulings: pairs.flatMap((pair, at) => (isCovered(pair) ? { pair: at + 1, ruling: 'covered' } : [])),
      },
    };
  };
  const model = await ScriptedModel.start((call) => {
    if (isJudging(call)) return judge(call);
    return JSON.stringify(call).includes('select count(*)') ? finds(orm) : finds();
  });
  try {
    const demo = startDemo({ ...model.env(), PRECEDENT_DEPTH: 'fast' });
    const get = await signIn(demo);
    const { reviews } = await get('reviews');

    expect(demo.stdout).toContain(`Calls: ${model.calls.length}.`);
    expect(demo.stdout).not.toContain('No model');
    expect((await get(`comparisons/${reviews[0].comparisonId}`)).silenced).toHaveLength(1);
    await demo.kill();
  } finally {
    await model.close();
  }
});

test('a port that is taken stops it before any review, and nothing is left', async () => {
  const demo = startDemo({}, ['--port', String(port)]);

  expect(await demo.exited).not.toBe(0);
  expect(demo.stderr).toMatch(new RegExp(`^error: .*${port}`, 'm'));
  expect(demo.stderr).not.toContain('Reviewing');
  expect(demo.leftBehind()).toEqual([]);
});

test("the sample's own files hold nothing that looks like a secret", async () => {
  const files = await sampleFiles('.');

  expect(files.length).toBeGreaterThan(40);
  for (const { name, text } of files) expect([name, (await redact(text)).secrets]).toEqual([name, []]);
});

test.each([
  ['darwin', true, {}, 'open'],
  ['linux', true, { DISPLAY: ':0' }, 'xdg-open'],
  ['linux', true, {}, undefined],
  ['darwin', false, {}, undefined],
  ['darwin', true, { SSH_CONNECTION: '1' }, undefined],
])('on %s, with a terminal: %s and %j, the link is opened with %s', (platform, isTTY, env, opener) => {
  expect(openerFor({ env, stdout: { isTTY } }, platform)).toBe(opener);
});

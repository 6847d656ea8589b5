import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { Settings } from '@precedent/config';
import {
  bytesUnder,
  draft,
  eventually,
  finds,
  listenOnLoopback,
  reviewer,
  tempDir,
} from '@precedent/testing';
import { calling, postedOn } from '../../pulls/team.js';
import { ON_THE_BUG } from '../../workbench.js';
import { ADMIN_TOKEN, Served } from './served.js';

const SECRET = 'ghp_' + 'k3Jd8Lq0Zx7Vb2Nm5Rt9Wy4Hs6Pc1Fg8Ae0U';
const bench = new Served({ '.precedent.yml': 'ignore:\n  - notes/**\n' });

/** The user's machine has no model, no host and an empty data folder. */
function workThroughServer(token = ADMIN_TOKEN) {
  bench.env = {
    PRECEDENT_HOME: tempDir(),
    PRECEDENT_URL: `${bench.server.http.url}/`,
    PRECEDENT_TOKEN: token,
  };
}

test('work in progress is reviewed, judged and logged on the server, and nothing is stored here', async () => {
  workThroughServer();
  const { token } = await bench.json('token', 'create', 'laptop', '--role', 'reviewer', '--scope', '*');
  workThroughServer(token);
  bench.model.script = reviewer(finds(draft(ON_THE_BUG)));
  bench.repo.write({ 'notes/a.ts': 'todo();\n', 'src/key.ts': `export const key = '${SECRET}';\n` });

  const first = await bench.review();
  expect(first).toMatchObject({ exit: 0, status: 'complete', depth: 'fast', impact: { nodes: [] } });
  expect(first.notices).toEqual([
    expect.stringContaining('no impact and no history'),
    expect.stringContaining('could not get the base commit'),
  ]);
  expect(first.stderr).toMatch(/^Reading/m);
  expect(first.files.find(({ path }) => path === 'notes/a.ts').status).toBe('skipped');
  expect(first.findings.map(({ source }) => source).sort()).toEqual(['model', 'secret']);
  // The last line lies outside the hunk.
  expect(bench.model.calls[0].prompt).toMatch(/^ 7\| }$/m);

  const { id } = first.findings.find(({ source }) => source === 'model');
  await bench.json('feedback', id, 'reject', '--reason', 'The last item is the tax line.');
  expect((await bench.review()).withheld).toMatchObject([{ findingId: id }]);
  expect(await bench.json('memory', 'list')).toMatchObject([
    { kind: 'rejection', by: 'laptop', scope: first.scope },
  ]);
  expect(await bench.json('log')).toHaveLength(2);
  const patch = await bench.run(['review', '--diff', '-', '--no-model'], { stdin: bench.repo.git('diff') });
  expect([patch.status, patch.stdout]).toEqual([0, expect.stringContaining('limited to the patch')]);
  expect(await bench.run(['memory', 'add', 'Keep money in cents.'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('stored, but not distilled'),
  });
  expect((await bench.json('doctor')).checks).toContainEqual(
    expect.objectContaining({ name: 'server', detail: expect.stringContaining('as laptop: reviewer') }),
  );

  expect(readdirSync(bench.env.PRECEDENT_HOME)).toEqual([]);
  expect(bytesUnder(bench.serverEnv.PRECEDENT_HOME)).not.toContain(SECRET.toLowerCase());
});

test('a pull request is posted to, and memory is curated and learned, through the server', async () => {
  workThroughServer();
  const pull = await bench.repository.open({ 'src/charge.ts': calling('charge') });
  expect((await bench.review(pull.url, '--post')).stderr).toContain('New comments: 1.');
  expect((await postedOn(pull)).findings).toHaveLength(1);

  const where = ['--repo', bench.repository.url];
  expect(
    (await bench.import([{ id: 'docs/a b', type: 'rule', text: 'Keep money in cents.' }], ...where)).status,
  ).toBe(0);
  expect(await bench.json('memory', 'show', 'docs/a b', ...where)).toMatchObject({
    text: 'Keep money in cents.',
  });
  expect((await bench.run(['memory', 'export', ...where])).stdout).toContain('Keep money in cents.');
  expect((await bench.run(['playbook', ...where])).stdout).toContain('Keep money in cents');
  expect(await bench.json('memory', 'distil', ...where)).toMatchObject({ left: 0 });
  expect(await bench.json('dead-letters', 'list')).toEqual([]);
  expect(await bench.json('learn', ...where)).toMatchObject({ backfill: { done: true } });
  expect((await bench.run(['memory', 'forget', 'docs/a b', ...where])).status).toBe(0);
});

test('a review is followed across a restart of the server', async () => {
  workThroughServer();
  const held = Promise.withResolvers();
  bench.model.script = () => held.promise.then(() => finds(draft(ON_THE_BUG)));
  const review = bench.review();
  await eventually(() => expect(bench.model.calls).toHaveLength(1));
  const [{ port }, closed] = [bench.server.http, bench.server.close()];
  held.resolve();
  await closed;
  await bench.start(port);

  expect(await review).toMatchObject({ exit: 0, findings: [{ line: 3 }] });
});

test('what cannot work is one clear line, with the right exit status', async () => {
  const asked = [];
  const other = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(302, { location: '/elsewhere' }).end();
  });
  const PRECEDENT_URL = `http://127.0.0.1:${await listenOnLoopback(other)}`;
  const list = ['memory', 'list'];
  const refused = async (args, env, status, message) => {
    workThroughServer();
    Object.assign(bench.env, env);
    const result = await bench.run(args);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(/^error: .*\n$/m) });
    expect(result.stderr).toContain(message);
    expect(readdirSync(bench.env.PRECEDENT_HOME)).toEqual([]);
  };

  await refused(list, { PRECEDENT_TOKEN: '' }, 2, 'needs PRECEDENT_URL and PRECEDENT_TOKEN');
  await refused(list, { PRECEDENT_TOKEN: 'wrong' }, 2, 'refused the token');
  await refused(
    ['review'],
    { PRECEDENT_TOKEN: await bench.token('viewer', '*') },
    2,
    'needs the reviewer role',
  );
  await refused(list, { PRECEDENT_TOKEN: await bench.token('viewer', 'other') }, 2, 'may not see it');
  await refused(['memory', 'show', '..'], {}, 2, '".."');
  await refused(['learn'], {}, 2, 'Learning from a folder does not work through a server');
  await refused(['sign-in'], {}, 2, "on the server's own machine");
  await refused(list, { PRECEDENT_URL }, 1, 'did not answer as this version of Precedent would (status 302)');
  expect(asked).toHaveLength(1);
  other.close().closeAllConnections();
  await refused(['review'], { PRECEDENT_URL }, 1, `Cannot reach ${PRECEDENT_URL}`);

  const remote = (env) => () => new Settings({ PRECEDENT_ADMIN_TOKEN: 't', ...env }).remote;
  for (const url of ['http://precedent.example.com', 'http://127.0.0.1.example.com']) {
    expect(remote({ PRECEDENT_URL: url })).toThrow('PRECEDENT_ALLOW_HTTP=true');
    expect(remote({ PRECEDENT_URL: url, PRECEDENT_ALLOW_HTTP: 'true' })()).toEqual({ url, token: 't' });
  }
});

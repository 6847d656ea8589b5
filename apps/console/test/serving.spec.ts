import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { ROUTE_KEYS } from '@precedent/api';
import {
  CloseChange,
  DistillationProgressed,
  GetModel,
  ListMemories,
  ListMemoryScopes,
  NO_USAGE,
  OpenScopedPatch,
  PrecedentError,
  ReviewProgressed,
  ReviewRequested,
  StartReview,
  StorePatchPart,
} from '@precedent/contracts';
import { describeWithNats, eventually, tempDir } from '@precedent/testing';
import { Validator } from '@seriousme/openapi-schema-validator';
import { SignInLinks } from '../src/index.js';
import { Browser, send, startConsole } from './harness.js';

const TOKEN = 'ghp_' + 'k3Jd8Lq0Zx7Vb2Nm5Rt9Wy4Hs6Pc1Fg8Ae0U';
const PATCH = `--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-const a = 1;\n+const a = '${TOKEN}';\n`;

/** Stands in for the gateway and workflow, and gives the patches that were sent. */
async function takePatches({ bus }) {
  const parts = [];
  await bus.respond('gateway', StorePatchPart, async ({ text }) => (parts.push(text), {}));
  await bus.respond('workflow', OpenScopedPatch, async ({ patchId }) => ({ kind: 'patch', patchId }));
  await bus.respond('gateway', CloseChange, async () => ({}));
  await bus.respond('workflow', StartReview, async (request) => {
    await bus.publish(ReviewRequested, request, request.reviewId);
    return {};
  });
  return parts;
}

async function startReview(server, from = { kind: 'patch', scope: 'team', text: PATCH }) {
  return (await (await server.call('POST', '/api/reviews', { from })).json()).id;
}

/** The events grow as they arrive. */
async function watch(server, id, kind = 'reviews') {
  const response = await server.call('GET', `/api/${kind}/${id}/events`);
  const events = [];
  const read = async () => {
    for await (const text of response.body.pipeThrough(new TextDecoderStream()))
      events.push(...[...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data)));
  };
  return { status: response.status, events, ended: read() };
}

test('the built pages are served with a strict policy, cached by their kind, and nothing beside them is', async () => {
  const siteDir = join(tempDir(), '.hidden', 'site');
  const server = await startConsole({}, { siteDir });
  const get = (path, headers = {}) => send(server.url + path, 'GET', undefined, headers);
  const unbuilt = await get('/');
  expect([unbuilt.status, await unbuilt.text()]).toEqual([503, expect.stringContaining('is not built')]);

  mkdirSync(join(siteDir, 'assets'), { recursive: true });
  writeFileSync(join(siteDir, 'index.html'), '<!doctype html>');
  writeFileSync(join(siteDir, 'assets/app-1a2b.js'), 'export {};\n'.repeat(500));
  writeFileSync(join(siteDir, '../beside.txt'), 'private');
  for (const path of ['/', '/reviews/r1/impact?x=1', '/memory/adr-1.md']) {
    const page = await get(path);
    expect([await page.text(), page.headers.get('cache-control')]).toEqual(['<!doctype html>', 'no-cache']);
    expect(page.headers.get('content-security-policy')).toMatch(
      /^default-src 'none';script-src 'self';(?!.*unsafe)/,
    );
    expect(page.headers.get('referrer-policy')).toBe('no-referrer');
  }
  const { headers } = await get('/assets/app-1a2b.js', { 'accept-encoding': 'br' });
  expect(Object.fromEntries(headers)).toMatchObject({
    'content-encoding': 'br',
    'content-type': 'text/javascript; charset=utf-8',
    'cache-control': 'public, max-age=31536000, immutable',
  });
  const known = { 'if-none-match': (await get('/')).headers.get('etag'), 'cache-control': 'max-age=0' };
  expect((await get('/', known)).status).toBe(304);
  for (const path of [
    '/assets/gone.js',
    '/assets/',
    '/assets/..%2f..%2fbeside.txt',
    '/auth/x',
    '/favicon.ico',
  ]) {
    const missing = await get(path);
    expect([path, missing.status, missing.headers.get('cache-control')]).toEqual([path, 404, 'no-store']);
  }
});

test('the OpenAPI document is valid, and has every route', async () => {
  const document = await (await (await startConsole()).call('GET', '/api/openapi.json')).json();
  const operations = Object.values(document.paths).flatMap(Object.values);

  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(ROUTE_KEYS.length);
  expect(JSON.stringify(document)).not.toMatch(/"\$ref":"#(?!\/components)/);
  expect(document.paths['/api/memories/{id}'].get.parameters).toMatchObject([
    { name: 'scope', in: 'query', required: true },
    { name: 'id', in: 'path', required: true },
  ]);
});

test('no secret reaches the bus, and no key or unforeseen error reaches the caller', async () => {
  const key = 'a-model-key-of-some-length';
  const server = await startConsole({ ANTHROPIC_API_KEY: key });
  const parts = await takePatches(server);
  const body = 'MIIEowIBAAKCAQEAu7Qk3Jd8Lq0Zx7Vb2Nm5Rt9Wy4Hs6Pc1Fg8Ae0Uk3Jd8Lq0Z';
  const lines = ['-----BEGIN RSA PRIVATE' + ' KEY-----', body, body, '-----END RSA PRIVATE' + ' KEY-----'];
  const added = lines.map((text, at) => ({ kind: 'added', text, newLine: at + 1 }));
  const hunks = [{ oldStart: 0, oldCount: 0, newStart: 1, newCount: 4, lines: added }];
  const file = {
    path: 'key.pem',
    change: 'added',
    additions: 4,
    deletions: 0,
    hunks,
    lines,
    secrets: [],
    blame: [],
  };
  const patch = { title: `Use ${TOKEN}`, description: '', messageSecrets: [], files: [file] };
  await startReview(server);
  await startReview(server, { kind: 'prepared', scope: 'team', patch });
  expect(parts.map((part) => JSON.parse(part).files[0].secrets.length)).toEqual([1, 1]);
  expect(parts.join()).not.toMatch(new RegExp(`${TOKEN}|${body}`));

  const errors = [new PrecedentError('unavailable', `It refused ${key}.`), new Error('at /srv/precedent')];
  await server.bus.respond('memory', ListMemories, () => Promise.reject(errors.shift()));
  const answers = [];
  for (const [method, path, sent] of [
    ['GET', '/api/memories?scope=team'],
    ['GET', '/api/memories?scope=team'],
    ['GET', '/api/memories?scope=team&limit=many'],
    ['GET', '/api/reviews/%zz'],
    ['POST', '/api/memories', `{"text": ${TOKEN}`],
    ['POST', '/api/memories', '[]'],
    ['POST', '/api/memories', { scope: 'team', text: 'x'.repeat(1024 * 1024) }],
    [
      'POST',
      '/api/reviews',
      { from: { kind: 'patch', scope: `https://${TOKEN}@example.com/a/b`, text: PATCH } },
    ],
    ['POST', '/api/memories', { scope: 'https://ci:Zx7Vb2Nm5Rt9@git.corp.io/a/b', text: 'Use cents.' }],
    ['POST', '/api/tokens', { name: TOKEN, role: 'viewer', scopes: ['*'] }],
  ]) {
    const response = await server.call(method, path, sent);
    answers.push(`${response.status} ${(await response.json()).error.message}`);
  }
  expect(answers).toEqual([
    '503 It refused [REDACTED:key].',
    '500 The server failed. Its log says why.',
    expect.stringMatching(/^400 Bad request\. limit: /),
    '400 The address is malformed.',
    '400 The body is not a JSON object in plain UTF-8.',
    expect.stringMatching(/^400 /),
    '413 The body is over the limit of 1008 KiB.',
    ...Array(3).fill(expect.stringMatching(/^400 .* seems to hold a secret/)),
  ]);
});

test('open streams are limited, and a stop ends them without an end of their own', async () => {
  const server = await startConsole();
  await takePatches(server);
  const id = await startReview(server);
  const streams = await Promise.all(Array.from({ length: 21 }, () => watch(server, id)));
  expect(streams.map(({ status }) => status).sort()).toEqual([...Array(20).fill(200), 429]);

  await server.stop();
  // A stream that had waited out the drain would have been cut, and its reader would fail.
  await Promise.all(streams.map(({ ended }) => ended));
  expect(streams.flatMap(({ events }) => events)).toEqual([]);
});

test('with reasoning down, the session says so and memory can still be found', async () => {
  const server = await startConsole();
  const get = async (path) => (await server.call('GET', `/api/${path}`)).json();
  await server.stopReasoning();
  expect(await get('session')).toMatchObject({ name: 'admin', silent: ['reasoning'] });
  expect(await get('scopes')).toMatchObject({ error: { code: 'unavailable' } });
  await server.bus.respond('memory', ListMemoryScopes, async () => ({ scopes: ['team'] }));
  expect((await get('scopes')).scopes).toMatchObject([{ scope: 'team', hasMemory: true }]);
});

test.each(['gateway', 'workflow'])('with %s down, the session names it alone', async (service) => {
  const server = await startConsole();
  await server.others[service].close();
  expect((await (await server.call('GET', '/api/session')).json()).silent).toEqual([service]);
});

test('a distillation whose end is never heard stops being waited for', async () => {
  const server = await startConsole();
  await server.stopReasoning();
  await server.bus.respond('reasoning', GetModel, async () => ({ model: 'some-model' }));
  const { id } = await (await server.call('POST', '/api/distillations', { scope: 'team' })).json();
  const { events, ended } = await watch(server, id, 'distillations');
  const checks = { active: 0, refused: 0, waiting: 0 };
  const counts = { read: 4, left: 2, learned: 3, merged: 0, superseded: 0, checks, usage: NO_USAGE };
  server.bus.signal(DistillationProgressed, { scope: 'team', runId: id, finished: false, ...counts });
  await eventually(() => expect(events).toHaveLength(1));

  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 21 * 60_000);
  await ended.finally(() => clock.mockRestore());
  expect(events[1]).toMatchObject({
    finished: true,
    learned: 3,
    problem: expect.stringContaining('20 minutes'),
  });
});

await describeWithNats('replicas on NATS', (freshUrl) => {
  test('share sessions and links, and any of them streams a review to its end', async () => {
    const env = { NATS_URL: freshUrl() };
    const [one, other] = [await startConsole(env), await startConsole(env)];
    const browser = new Browser();
    const link = await new SignInLinks(one.records).create(other.url);
    await browser.goesTo(link);
    expect(await new Browser().goesTo(link.replace(other.url, one.url))).toBe('/sign-in?error=link');
    const csrf = { 'x-csrf-token': (await browser.session(one)).csrfToken };
    await browser.send(`${other.url}/api/session`, 'DELETE', undefined, csrf);
    expect(await browser.session(one)).toBe(401);

    await takePatches(one);
    const giveUp = Promise.withResolvers();
    await one.bus.consume('reasoning', ReviewRequested, async ({ reviewId }) => {
      one.bus.signal(ReviewProgressed, { reviewId, stage: 'read', detail: 'Reading' });
      await giveUp.promise;
      throw new PrecedentError('invalid-input', 'It cannot be done.');
    });
    const id = await startReview(one);
    const early = await watch(one, id);
    await eventually(() => expect(early.events).toHaveLength(1));
    const late = await watch(other, id);
    giveUp.resolve();
    await Promise.all([early.ended, late.ended]);

    const failed = { type: 'failed', message: 'The review broke off: It cannot be done.' };
    for (const { events } of [early, late]) expect(events).toMatchObject([{ stage: 'read' }, failed]);
    // This one heard no signal at all.
    const newest = await watch(await startConsole(env), id);
    await newest.ended;
    expect(newest.events).toEqual([failed]);
  });
});

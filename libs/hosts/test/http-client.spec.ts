import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { openSqliteCache, type Cache } from '@precedent/cache';
import { listenOnLoopback, tempDir } from '@precedent/testing';
import { z } from 'zod';
import {
  allPages,
  basic,
  fixedCredentials,
  HostClient,
  linkedPage,
  MarkedText,
  reads,
  type HostApi,
} from '../src/http/index.js';
import { inBackground, Throttled } from '../src/throttling.js';

type Step = (response: ServerResponse) => void;

const TOKEN = 'a-very-secret-token';
const answer =
  (status: number, headers = {}, body: unknown = {}): Step =>
  (response) =>
    response.writeHead(status, headers).end(JSON.stringify(body));
const hangUp: Step = (response) => response.destroy();

/** Plays its steps, and then answers 200. */
class Stub {
  url: string;
  readonly steps: Step[] = [];
  readonly seen: string[] = [];
  readonly server: Server = createServer((request, response) => {
    this.seen.push(`${request.method} ${request.url}`);
    (this.steps.shift() ?? answer(200))(response);
  });
}

let [host, stranger]: Stub[] = [];
let cache: Cache;

beforeEach(async () => {
  [host, stranger] = [new Stub(), new Stub()];
  for (const stub of [host, stranger]) stub.url = `http://127.0.0.1:${await listenOnLoopback(stub.server)}`;
  cache = openSqliteCache(tempDir());
});
afterEach(async () => {
  for (const { server } of [host, stranger]) {
    server.close().closeAllConnections();
    await once(server, 'close');
  }
  await cache.close();
  expect(stranger.seen).toEqual([]);
});

function client({ authorization = `Bearer ${TOKEN}`, hourlyLimit = undefined, ...limits } = {}) {
  const api: HostApi = {
    label: 'The host',
    apiUrl: `${host.url}/api`,
    allowlist: [...reads('/things/:name'), { method: 'POST', path: '/things/:name', body: MarkedText }],
    credentialAdvice: 'Check the token.',
    hourlyLimit,
  };
  return new HostClient(api, fixedCredentials(authorization), cache, { retryDelaysMs: [1, 1], ...limits });
}
const read = (from = client()) => from.get('/things/a', z.unknown());
const write = (from = client()) => from.send('POST', '/things/a', '[//]: # (precedent test)', z.unknown());

describe('a failure', () => {
  test.each([
    ['500', answer(500)],
    ['Bitbucket’s 555', answer(555)],
    ['a dropped connection', hangUp],
  ])('with %s is repeated twice for a read, and never for a write', async (_name, step) => {
    host.steps.push(step, step);
    expect(await read()).toEqual({});

    host.steps.push(step, step, step, step);
    await expect(read()).rejects.toMatchObject({ code: 'unavailable' });
    await expect(write()).rejects.toMatchObject({ code: 'unavailable' });
    expect(host.seen.map((line) => line[0]).join('')).toBe('GGGGGGP');
  });

  test.each([
    [401, 'invalid-input', 'Check the token.'],
    [403, 'invalid-input', 'Check the token.'],
    [404, 'not-found', 'has access'],
    [422, 'invalid-input', 'refused again'],
  ])('with %d is %s, is not repeated, and says what to do', async (status, code, advice) => {
    host.steps.push(answer(status, {}, { message: 'No' }));

    await expect(read()).rejects.toMatchObject({ code, message: expect.stringContaining(advice) });
    expect(host.seen).toHaveLength(1);
  });

  test.each([`Bearer ${TOKEN}`, basic('me@example.com', TOKEN)])(
    'never shows the token of %s',
    async (header) => {
      host.steps.push(answer(401, {}, { error: { message: `Bad\n${header} or ${TOKEN}` } }));

      await expect(read(client({ authorization: header }))).rejects.toThrow(
        /\(Bad \w+ \[token\] or \[token\]\)/,
      );
    },
  );

  test('never shows a token that is unfit for a header', async () => {
    const error = await read(client({ authorization: `Bearer ${TOKEN}\nx` })).catch((thrown) => thrown);

    expect(error.code).toBe('unavailable');
    expect(`${error.stack} ${error.cause}`).not.toContain(TOKEN);
  });

  test('comes of an answer that stalls, never ends, or has another shape', async () => {
    host.steps.push((response) => response.write('{'));
    await expect(write(client({ timeoutMs: 50 }))).rejects.toThrow('within 0.05 s');

    host.steps.splice(0, 1, (response) => response.write('x'.repeat(2000)));
    await expect(read(client({ maxBytes: 1000 }))).rejects.toMatchObject({ code: 'too-large' });

    host.steps.push((response) => response.end('<html>Sign in</html>'));
    await expect(client().get('/things/a', z.object({}))).rejects.toThrow('unknown shape');
  });
});

describe('where the host points', () => {
  const list = () => allPages('/things/a', (page) => linkedPage(client(), page, z.number()));
  const pageBefore = (url: string) => answer(200, { link: `<x>; rel="prev", <${url}>; rel="next"` }, [1]);

  test('is followed within its API', async () => {
    host.steps.push(
      answer(301, { location: '/api/things/b' }),
      pageBefore(`${host.url}/api/things/b?page=2`),
    );
    host.steps.push(answer(200, {}, [2]), answer(307, { location: 'c' }));

    expect(await list()).toEqual([1, 2]);
    await write();
    expect(host.seen.slice(2)).toEqual([
      'GET /api/things/b?page=2',
      'POST /api/things/a',
      'POST /api/things/c',
    ]);
  });

  test('is not followed to another origin', async () => {
    const elsewhere = `${stranger.url}/api/things/a`;
    const disguised = elsewhere.replace('//', `//${new URL(host.url).host}@`);
    const steps = [elsewhere, disguised].flatMap((url) => [pageBefore(url), answer(302, { location: url })]);

    for (const step of [...steps, answer(302, { location: elsewhere.replace('http:', '') })]) {
      host.steps.push(step);
      await expect(list()).rejects.toThrow('was not followed');
    }
  });

  test('is not followed off the allowlist, in circles, or by a write that may have happened', async () => {
    host.steps.push(answer(307, { location: '/api/things/a/merge' }));
    await expect(write()).rejects.toThrow('allowlist');

    host.steps.push(answer(303, { location: '/api/things/b' }));
    await expect(write()).rejects.toThrow('303');

    host.steps.push(...Array(4).fill(answer(302, { location: '/api/things/a' })));
    await expect(read()).rejects.toThrow('302');

    host.steps.push(...Array(2).fill(pageBefore(`${host.url}/api/things/a?page=2`)));
    await expect(list()).rejects.toThrow('did not end');
  });
});

describe('a rate limit', () => {
  test('that is short is waited out, by a write too', async () => {
    host.steps.push(answer(429, { 'retry-after': '1' }));

    expect(await write()).toEqual({});
    expect(host.seen).toHaveLength(2);
  });

  test('that keeps coming back is not waited out for ever', async () => {
    host.steps.push(...Array(5).fill(answer(429, { 'retry-after': '0' })));

    await expect(read(client({ longestWaitMs: 1500 }))).rejects.toBeInstanceOf(Throttled);
  });

  test('that is long stops every client of that account, and no other', async () => {
    const reset = Math.ceil(Date.now() / 1000) + 600;
    host.steps.push(answer(403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset }));

    await expect(read()).rejects.toMatchObject({ until: new Date(reset * 1000) });
    await expect(write()).rejects.toBeInstanceOf(Throttled);
    expect(host.seen).toHaveLength(1);
    expect(await read(client({ authorization: 'Bearer another' }))).toEqual({});
  });

  test('is never waited for in the background', async () => {
    host.steps.push(answer(429, { 'retry-after': '1' }));

    await expect(inBackground(read)).rejects.toBeInstanceOf(Throttled);
    expect(host.seen).toHaveLength(1);
  });

  test('that the host does not report is counted, and its last fifth is kept', async () => {
    const counted = () => read(client({ hourlyLimit: 10 }));
    await Promise.all(Array.from({ length: 8 }, counted));

    await inBackground(counted);
    await expect(inBackground(counted)).rejects.toBeInstanceOf(Throttled);
    await counted();
    expect(host.seen).toHaveLength(10);
  });
});

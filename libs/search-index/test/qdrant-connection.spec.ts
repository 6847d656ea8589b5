import { createServer } from 'node:http';
import { inspect } from 'node:util';
import { listenOnLoopback } from '@precedent/testing';
import { QdrantIndex } from '../src/index.js';

const apiKey = 'key-' + 'of-the-test';
let server;
afterEach(() => server.close().closeAllConnections());

async function serve(answer) {
  server = createServer(answer);
  return `http://127.0.0.1:${await listenOnLoopback(server)}`;
}
const json = (status, body) => (_, response) => response.writeHead(status).end(JSON.stringify(body));
const healthy = (request, response) =>
  (request.url.endsWith('/') ? json(200, { version: '1.21.0' }) : json(404, {}))(request, response);

test.each([
  ['refuses the key', json(401, { status: { error: `Bad ${apiKey}` } }), 'Check that QDRANT_API_KEY'],
  ['repeats the key', json(500, { status: { error: `No room for ${apiKey}` } }), '500: No room for [key]'],
  ['is a proxy with nothing behind it', (_, response) => response.writeHead(502).end(apiKey), 'HTTP 502'],
  ['is some other service', (_, response) => response.end('<html>'), 'REST port'],
  ['has nothing at that path', json(404, {}), 'HTTP 404'],
  ['is too old', json(200, { version: '1.9.7' }), 'is version 1.9. Upgrade it to 1.19'],
  ['hangs up', (request) => request.destroy(), 'Check that it is running'],
  ['never answers', () => undefined, 'Check that it is running', 50],
])(
  'a server that %s is unavailable, and the error does not show the key',
  async (...[, answer, advice, timeoutMs]) => {
    const url = await serve(answer);
    const error = await new QdrantIndex({ url, apiKey, timeoutMs }, 'test')
      .state('team')
      .catch((thrown) => thrown);

    expect(error).toMatchObject({ code: 'unavailable', message: expect.stringContaining(advice) });
    expect(error.message).toContain(url);
    expect(inspect(error, { depth: null })).not.toContain(apiKey);
  },
);

test('a server that wants a key is named with the setting for it', async () => {
  const index = new QdrantIndex({ url: await serve(json(403, {})) }, 'test');

  await expect(index.state('team')).rejects.toThrow('Set QDRANT_API_KEY');
});

test("the key goes in its header, under the URL's path, and a failed start is tried again", async () => {
  const seen = [];
  const url = await serve((request, response) => {
    seen.push(`${request.url} ${request.headers['api-key']}`);
    (seen.length === 1 ? json(503, {}) : healthy)(request, response);
  });
  const index = new QdrantIndex({ url: `${url}/qdrant/`, apiKey }, 'test');
  await expect(index.state('team')).rejects.toThrow('HTTP 503');

  expect(await index.state('team')).toEqual({ size: 0, stamp: undefined });
  expect(seen.slice(1)).toEqual([`/qdrant/ ${apiKey}`, `/qdrant/collections/precedent-test-v1 ${apiKey}`]);
});

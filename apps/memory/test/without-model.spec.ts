import { readdirSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { DeleteMemory, DiagnoseMemory } from '@precedent/contracts';
import { tempDir } from '@precedent/testing';
import { downloadModel } from '../src/embedding/download.js';
import { scope, startBrokenHub, startHub, startMemory } from './harness.js';

const MUTEX = 'Release every mutex.';

test.each<[string, RequestListener, string]>([
  ['refuses', (_, response) => response.writeHead(503).end(), 'HTTP 503'],
  ['has no such model', (_, response) => response.writeHead(404).end(), 'it has no config.json'],
  ['hangs up', (request) => request.socket.destroy(), 'failed: other side closed'],
  ['sends something else', (_, response) => response.end('<html>Sign in</html>'), 'corrupt'],
])('when the hub %s, keywords serve, the reply says why and nothing is cached', async (_, answer, why) => {
  const hub = await startHub(answer);
  const memory = await startMemory(hub.env);
  expect((await memory.add(MUTEX)).notices).toEqual([expect.stringContaining(why)]);

  const asked = hub.requests.length;
  expect(await memory.recall('+mutex.lock()')).toMatchObject({
    titles: [MUTEX],
    notices: [expect.stringContaining('keyword search alone')],
  });
  expect(hub.requests).toHaveLength(asked);
  expect(readdirSync(join(hub.env.PRECEDENT_MODEL_CACHE, 'Xenova'))).toEqual([]);
});

test.each<[string, RequestListener]>([
  ['before it answers', () => undefined],
  ['partway through a file', (_, response) => response.writeHead(200).write('{')],
])('a download that stalls %s is given up', async (_, answer) => {
  const hub = await startHub(answer);
  const options = { hubUrl: hub.url, signal: new AbortController().signal, stallMs: 100 };
  await expect(downloadModel('owner/model', tempDir(), options)).rejects.toThrow('it stalled');
});

test('a scope without memories never asks for the model, and nor does forgetting', async () => {
  const first = await startMemory();
  const { memory: rule } = await first.add(MUTEX);
  const hub = await startBrokenHub();
  const fresh = await startMemory(hub.env);
  const emptied = await startMemory({ ...hub.env, PRECEDENT_HOME: first.home });
  await emptied.bus.request(DeleteMemory, { scope, id: rule.id });

  for (const memory of [fresh, emptied]) {
    expect(await memory.recall('+mutex.lock()')).toMatchObject({ titles: [], notices: [] });
  }
  expect(hub.requests).toEqual([]);
});

test('keyword search by choice needs no notice, and gives nothing for unrelated code', async () => {
  const memory = await startMemory();
  await memory.add(MUTEX);
  expect(await memory.recall('+mutex.lock()')).toMatchObject({ titles: [MUTEX], notices: [] });
  expect((await memory.recall('+.button { color: red; }')).titles).toEqual([]);
});

test.each([
  ['none', 'ok', 'by choice'],
  ['./no/such/folder', 'warning', 'neither a folder nor a hub name'],
])('the diagnosis of model %s is %s', async (model, status, detail) => {
  const { bus } = await startMemory({ PRECEDENT_EMBEDDING_MODEL: model });
  expect(await bus.request(DiagnoseMemory, {})).toMatchObject([
    { name: 'index', status: 'ok' },
    { name: 'embeddings', status, detail: expect.stringContaining(detail) },
  ]);
});

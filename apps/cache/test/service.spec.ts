import { setTimeout as sleep } from 'node:timers/promises';
import { openRedisCache } from '@precedent/cache';
import { Settings } from '@precedent/config';
import { ClearEntries, EmbedTexts, FindNearMatches, KeepEntries, LookUpEntries } from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { describeWithOwnServer, eventually, REDIS, tempDir } from '@precedent/testing';
import { reviewCache } from '../src/index.js';

const entry = {
  ...{ reviewId: 'r1', path: 'a.ts', layout: { line: 1, digest: 'd' }, findings: [], questions: ['Why?'] },
  ...{ lookups: [], reliedOn: {}, recalled: [], remarks: [], reminders: [], described: [] },
};
const likeness = (text, shelves = ['shelf']) => ({ shelves, rows: [{ kind: 'added', text, newLine: 1 }] });
const VECTORS = { first: [1, 0], close: [0.96, 0.28], far: [0.8, 0.6] };

let ports, service;

async function start(cache, env = {}) {
  const own = await openPrivatePorts(new Settings({ PRECEDENT_HOME: tempDir(), ...env }));
  ports = { ...own, cache: cache ?? own.cache };
  service = await startService(reviewCache, ports);
}
const keep = () =>
  ports.bus.request(KeepEntries, {
    scope: 'team',
    entries: [{ key: 'k', entry, likeness: likeness('first') }],
  });
const lookUp = async (scope, ...keys) => (await ports.bus.request(LookUpEntries, { scope, keys })).entries;
const near = async (scope, ...probes) =>
  (await ports.bus.request(FindNearMatches, { scope, probes })).matches;

afterEach(async () => {
  await service.close();
  await closePorts(ports);
});

function suite(newCache) {
  test('gives an entry to its own scope alone, until it is cleared', async () => {
    await start(newCache());
    await keep();
    expect(await lookUp('team', 'other', 'k')).toEqual([null, entry]);
    expect(await lookUp('rivals', 'k')).toEqual([null]);

    await ports.bus.request(ClearEntries, {});
    expect(await lookUp('team', 'k')).toEqual([null]);
  });

  test('lets an entry expire', async () => {
    await start(newCache(), { PRECEDENT_CACHE_DAYS: String(20 / 86_400_000) });
    await keep();
    await sleep(60);

    expect(await lookUp('team', 'k')).toEqual([null]);
  });

  test('embeds only what has a shortlist, and matches at the threshold', async () => {
    await start(newCache());
    await keep();
    expect(await near('team', likeness('close'))).toEqual([null]);

    const embedded = [];
    await ports.bus.respond('memory', EmbedTexts, async ({ texts }) => {
      embedded.push(...texts);
      return { vectors: texts.map((text) => VECTORS[text.trim()]) };
    });
    expect([
      await near('team', likeness('close', ['other'])),
      await near('rivals', likeness('close')),
      embedded,
    ]).toEqual([[null], [null], []]);
    expect(await near('team', likeness('close'), likeness('far'))).toEqual([
      { entry, rows: likeness('first').rows, similarity: expect.closeTo(0.96) },
      null,
    ]);
  });
}

describe('on SQLite', () => suite(() => undefined));

await describeWithOwnServer(REDIS, 'the cache service on Redis', (server) => {
  let sites = 0;
  const newCache = () => openRedisCache({ url: server().url, namespace: `site[${++sites}]` });
  suite(newCache);

  test('says that it is unavailable while Redis is down, and recovers', async () => {
    await start(newCache());
    await server().stop();
    await keep();
    await expect(lookUp('team', 'k')).rejects.toMatchObject({ code: 'unavailable' });
    await expect(ports.bus.request(ClearEntries, {})).rejects.toMatchObject({ code: 'unavailable' });

    await server().resume();
    await eventually(async () => {
      await keep();
      expect(await lookUp('team', 'k')).toEqual([entry]);
    });
  });
});

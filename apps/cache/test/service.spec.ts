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
const asker = { scope: 'team', epoch: 0, reviewId: 'r2' };
const added = (texts, from) => texts.map((text, at) => ({ kind: 'added', text, newLine: from + at }));
const STEPS = Array.from({ length: 12 }, (_, n) => `go(${n});`);
const longEdit = (last, setting = 'same', from = 1, steps = STEPS) => ({
  ...{ setting, names: ['f'], declares: 'f' },
  rows: added(['f() {', ...steps, last], from),
});
const VECTORS = { first: [1, 0], close: [0.96, 0.28], far: [0.8, 0.6] };

let ports, service;

async function start(cache, env = {}) {
  const own = await openPrivatePorts(new Settings({ PRECEDENT_HOME: tempDir(), ...env }));
  ports = { ...own, cache: cache ?? own.cache };
  service = await startService(reviewCache, ports);
}
const keep = () =>
  ports.bus.request(KeepEntries, {
    ...asker,
    entries: [{ key: 'k', entry, longEdit: longEdit('first') }],
  });
const lookUp = async (scope, ...keys) =>
  (await ports.bus.request(LookUpEntries, { ...asker, scope, keys })).entries;
const near = async (scope, ...edits) =>
  (await ports.bus.request(FindNearMatches, { ...asker, scope, edits })).matches;
const embedAllAlike = () =>
  ports.bus.respond('memory', EmbedTexts, async ({ texts }) => ({ vectors: texts.map(() => [1, 0]) }));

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
    expect(await near('team', longEdit('close'))).toEqual([null]);

    const embedded = [];
    await ports.bus.respond('memory', EmbedTexts, async ({ texts }) => {
      embedded.push(...texts);
      return { vectors: texts.map((text) => VECTORS[text.trim().split('\n').at(-1)]) };
    });
    expect([
      await near('team', longEdit('close', 'other')),
      await near('rivals', longEdit('close')),
      embedded,
    ]).toEqual([[null], [null], []]);
    expect(await near('team', longEdit('close', 'same', 11), longEdit('far'))).toMatchObject([
      {
        entry,
        difference: {
          gone: [{ rows: added(['first'], 14), beforeLine: 24 }],
          lineNow: { new: { 1: 11, 13: 23 } },
        },
      },
      null,
    ]);
  });

  test('gives no near match when over a quarter of the lines differ, however alike they read', async () => {
    await start(newCache());
    await keep();
    await embedAllAlike();
    const reordered = longEdit('first', 'same', 1, STEPS.toReversed());

    expect(await near('team', reordered, longEdit('other'))).toMatchObject([null, { entry }]);
  });

  test.each([
    ['after something was forgotten', { epoch: 1 }],
    ['to the review that made it', { reviewId: entry.reviewId }],
  ])('gives no entry and no near match %s', async (_, fields) => {
    await start(newCache());
    await keep();
    await embedAllAlike();
    const asked = { ...asker, ...fields, keys: ['k'], edits: [longEdit('close')] };

    expect(await ports.bus.request(LookUpEntries, asked)).toEqual({ entries: [null] });
    expect(await ports.bus.request(FindNearMatches, asked)).toEqual({ matches: [null] });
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

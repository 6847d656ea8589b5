import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeWithQdrant } from '@precedent/testing';
import { startMemory } from './harness.js';

const MONEY = 'Store money amounts as integer cents, never as floats';
const CLOCK = 'Read the time from the injected clock';
const MONEY_CODE = '+const cents = parseFloat(amount) // money as floats';
const CLOCK_CODE = '+const time = injectedClock.read()';

await describeWithQdrant('memory on Qdrant', (qdrant) => {
  const start = (env = {}) => startMemory({ QDRANT_URL: qdrant().url, ...env });
  const writes = () => qdrant().calls.filter(({ url }) => url.pathname.endsWith('/points/batch'));

  test('recalls from Qdrant, and keeps no index in the data folder', async () => {
    const memory = await start();
    await memory.add(MONEY);
    await memory.add(CLOCK);

    expect((await memory.recall(MONEY_CODE)).titles).toEqual([MONEY]);
    expect(qdrant().collections.size).toBe(1);
    expect(existsSync(join(memory.home, 'index'))).toBe(false);
    expect(JSON.stringify(qdrant().calls)).not.toMatch(/money|cents|shop/i);
  });

  test("recalls nothing of another repository's", async () => {
    const memory = await start();
    await memory.add(MONEY, 'example.com/shop/other');
    await memory.add(CLOCK);

    expect((await memory.recall(MONEY_CODE)).titles).toEqual([]);
    expect((await memory.recall(CLOCK_CODE)).titles).toEqual([CLOCK]);
  });

  test('rebuilds a deleted collection from the records', async () => {
    const memory = await start();
    await memory.add(MONEY);
    await qdrant().deleteCollections();

    expect((await memory.recall(MONEY_CODE)).titles).toEqual([MONEY]);
    expect(qdrant().collections.size).toBe(1);
  });

  test('a command shares the collection of its own data folder, and never mends that of other records', async () => {
    const server = await start();
    await server.add(MONEY);
    const stranger = await start();
    await stranger.add(CLOCK);
    expect((await stranger.recall(MONEY_CODE)).titles).toEqual([]);

    const writesBefore = writes().length;
    const command = await start({ PRECEDENT_HOME: server.home });
    expect((await command.recall(MONEY_CODE)).titles).toEqual([MONEY]);
    expect([qdrant().collections.size, writes().length]).toEqual([2, writesBefore]);
  });

  test('stores a memory while Qdrant is down, and indexes it when Qdrant is back', async () => {
    const memory = await start();
    qdrant().interfere = () => ({ status: 503, body: {} });
    await memory.add(MONEY);
    await expect(memory.recall(MONEY_CODE)).rejects.toMatchObject({ code: 'unavailable' });
    qdrant().interfere = undefined;

    expect((await memory.recall(MONEY_CODE)).titles).toEqual([MONEY]);
  });
});

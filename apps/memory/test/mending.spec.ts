import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { DeleteMemory, ListMemories } from '@precedent/contracts';
import type { Collection, RecordKind } from '@precedent/records';
import type { Ports } from '@precedent/service';
import { tempDir } from '@precedent/testing';
import { noTimeout } from './findings.js';
import { indexIn, scope, startMemory } from './harness.js';

const MUTEX = 'Release every mutex.';

async function homeWithRule() {
  const memory = await startMemory();
  await memory.import({ id: 'rule', text: MUTEX });
  await memory.close();
  return { PRECEDENT_HOME: memory.home };
}

/** Real records, with `after` run as each call on a collection returns. */
const watching =
  (after: (call: string) => unknown) =>
  (ports: Ports): Ports => ({
    ...ports,
    records: {
      close: () => ports.records.close(),
      compact: () => ports.records.compact(),
      collection<T>(kind: RecordKind<T>): Collection<T> {
        const real = ports.records.collection(kind);
        return {
          get: (key) => real.get(key),
          getMany: (keys) => real.getMany(keys),
          put: (key, value) => real.put(key, value),
          delete: (key) => real.delete(key),
          update: (key, change) => real.update(key, change).finally(() => after(`update ${kind.name}`)),
          async *list(prefix) {
            yield* await Array.fromAsync(real.list(prefix));
            await after(`list ${kind.name}`);
          },
        };
      },
    },
  });

afterEach(() => jest.restoreAllMocks());

test.each([
  ['deleted', (dir: string) => rmSync(dir, { recursive: true })],
  [
    'corrupt',
    (dir: string) => readdirSync(dir).forEach((name) => writeFileSync(join(dir, name), 'x'.repeat(5000))),
  ],
])('a %s index is rebuilt, whether a read or a write meets it first', async (_, damage) => {
  for (const writeFirst of [false, true]) {
    const env = await homeWithRule();
    damage(join(env.PRECEDENT_HOME, 'index'));
    const memory = await startMemory(env);
    if (writeFirst) expect((await memory.add('Close every socket.')).notices).toEqual([]);
    expect(await memory.recall('+mutex.lock()')).toMatchObject({ titles: [MUTEX], notices: [] });
  }
});

test('an index restored from an older copy catches up with additions, changes and deletions', async () => {
  const first = await startMemory();
  await first.import({ id: 'changed', text: 'Old words.' }, { id: 'deleted', text: 'Name every mutex.' });
  await first.close();
  const [dir, copy] = [join(first.home, 'index'), tempDir()];
  cpSync(dir, copy, { recursive: true });
  const second = await startMemory({ PRECEDENT_HOME: first.home });
  await second.import({ id: 'changed', text: MUTEX }, { id: 'added', text: 'Test every mutex.' });
  await second.bus.request(DeleteMemory, { scope, id: 'deleted' });
  await second.close();
  cpSync(copy, dir, { recursive: true });

  const third = await startMemory({ PRECEDENT_HOME: first.home });
  expect((await third.recall('+mutex.lock()')).titles.sort()).toEqual([MUTEX, 'Test every mutex.']);
  expect(await indexIn(first.home).state(scope)).toMatchObject({ size: 2 });
});

test('recall reads every record only while something is wrong', async () => {
  const env = await homeWithRule();
  const calls: string[] = [];
  const memory = await startMemory(
    env,
    watching((call) => calls.push(call)),
  );
  await memory.add('Close every socket.');
  await memory.bus.request(DeleteMemory, { scope, id: 'rule' });
  calls.length = 0;
  expect((await memory.recall('+socket.open()')).titles).toHaveLength(1);
  expect(calls).not.toContain('list memory');

  await indexIn(memory.home).stamp(scope, 'of another time');
  calls.length = 0;
  await memory.recall('+socket.open()');
  await memory.recall('+socket.open()');
  expect(calls.filter((call) => call === 'list memory')).toHaveLength(1);
});

test('a memory whose writer died before indexing it is recalled, and the scope then settles', async () => {
  const env = await homeWithRule();
  const dying = await startMemory(
    env,
    watching((call) => {
      if (call === 'update memory') throw new Error('Killed');
    }),
  );
  await expect(dying.add('Close every socket.')).rejects.toThrow();

  const calls: string[] = [];
  const memory = await startMemory(
    env,
    watching((call) => calls.push(call)),
  );
  expect((await memory.recall('+socket.open()')).titles).toEqual(['Close every socket.']);

  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_000);
  await memory.recall('+socket.open()');
  calls.length = 0;
  await memory.recall('+socket.open()');
  expect(calls).not.toContain('list memory');
});

test("a slow rebuild that overwrites another process's newer entry does not leave it stale", async () => {
  const env = await homeWithRule();
  rmSync(join(env.PRECEDENT_HOME, 'index'), { recursive: true });
  const quick = await startMemory(env);
  const slow = await startMemory(
    env,
    watching((call) => call === 'list memory' && quick.import({ id: 'rule', text: 'Close every socket.' })),
  );
  await slow.recall('+mutex.lock()');
  expect((await quick.recall('+socket.open()')).titles).toEqual(['Close every socket.']);
});

test('processes that write at once lose nothing and store nothing twice', async () => {
  const env = { PRECEDENT_HOME: tempDir() };
  const all = await Promise.all([1, 2, 3].map(() => startMemory(env)));
  const results = await Promise.all(
    all.map((memory, n) =>
      memory.import({ id: 'shared', text: MUTEX }, { text: `Name mutex${n} as a mutex.` }),
    ),
  );
  expect(results.reduce((sum, { added }) => sum + added, 0)).toBe(4);
  expect((await all[0].bus.request(ListMemories, { scope })).total).toBe(4);
  for (const memory of all) expect((await memory.recall('+mutex.lock()')).titles).toHaveLength(4);
});

test('a rejection is in force even when the index cannot be written', async () => {
  const home = tempDir();
  writeFileSync(join(home, 'index'), 'a file where the folder belongs');
  const memory = await startMemory({ PRECEDENT_HOME: home });
  expect((await memory.reject(noTimeout)).notices).toEqual([expect.stringContaining('The change is stored')]);
  expect((await memory.screen(noTimeout)).withheld).toHaveLength(1);
});

import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytesUnder, runScript, tempDir } from '@precedent/testing';
import { openSqliteCache } from '../src/index.js';
import { cacheContract, MINUTE, Notes } from './cache-contract.js';

describe('the contract', () => {
  cacheContract(() => {
    const home = tempDir();
    return () => openSqliteCache(home);
  });
});

describe('the file', () => {
  const LIMIT = 200_000;
  let home, cache, notes;
  beforeEach(() => {
    home = tempDir();
    cache = openSqliteCache(home, LIMIT);
    notes = cache.space(Notes);
  });
  afterEach(() => cache.close());

  test('is not made before it is needed', async () => {
    await cache.close();

    expect(readdirSync(home)).toEqual([]);
  });

  test('stays near its limit, at the cost of the oldest values', async () => {
    for (let n = 0; n < 200; n++) await notes.set([`${n}`], 'x'.repeat(5000), MINUTE);

    expect(await notes.get(['0'])).toBeUndefined();
    expect(await notes.get(['180'])).toHaveLength(5000);
    await cache.close();
    expect(statSync(join(home, 'cache.db')).size).toBeLessThan(LIMIT * 1.1);
  });

  test.each([
    ['deleted', () => notes.delete(['a'])],
    ['cleared', () => notes.clear()],
    ['replaced', () => notes.set(['a'], 'x', MINUTE)],
  ])('holds no trace of a value that was %s', async (_, remove) => {
    await notes.set(['a'], 'a private remark', MINUTE);
    expect(bytesUnder(home).includes('a private remark')).toBe(true);
    await remove();

    expect(bytesUnder(home).includes('a private remark')).toBe(false);
  });

  test.each([['cache.db'], ['']])('may be deleted while it is open (%j)', async (name) => {
    await notes.set(['a'], 'old', MINUTE);
    rmSync(join(home, name), { recursive: true });
    const other = openSqliteCache(home);
    await other.space(Notes).set(['b'], 'new', MINUTE);

    expect([await notes.get(['a']), await notes.get(['b'])]).toEqual([undefined, 'new']);
    await other.close();
  });

  test('is replaced when it is damaged', async () => {
    writeFileSync(join(home, 'cache.db'), 'not a database '.repeat(100));
    expect(await notes.get(['a'])).toBeUndefined();
    await notes.set(['a'], 'x', MINUTE);

    expect(await notes.get(['a'])).toBe('x');
  });

  test('can be made and written by several processes at once', async () => {
    const writers = ['a', 'b', 'c'].map((name) =>
      runScript(`
        import { text } from 'node:stream/consumers';
        import { openSqliteCache } from '@precedent/cache';
        const cache = openSqliteCache(${JSON.stringify(home)});
        console.log('waiting');
        await text(process.stdin);
        await cache.space({ name: 'note', version: 1 }).set(['${name}'], '${name}', 600000);
        await cache.close();`),
    );
    for (const writer of writers) await writer.printed('waiting');
    for (const writer of writers) writer.endInput();
    await Promise.all(writers.map(({ exited }) => exited));

    expect(await Promise.all(['a', 'b', 'c'].map((name) => notes.get([name])))).toEqual(['a', 'b', 'c']);
  });
});

test('a folder that cannot be written only misses', async () => {
  const file = join(tempDir(), 'file');
  writeFileSync(file, '');
  const notes = openSqliteCache(file).space(Notes);
  await notes.set(['a'], 'x', MINUTE);

  expect(await notes.get(['a'])).toBeUndefined();
});

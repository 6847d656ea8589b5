import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { MAX_VALUE_BYTES } from '../src/store-cache.js';

export const Notes = { name: 'note', version: 1, schema: z.string() };
export const MINUTE = 60_000;

/** What every cache must do. `newSite()` gives a function that opens, and opens again, one empty cache. */
export function cacheContract(newSite) {
  let open, cache, notes;
  beforeEach(() => {
    open = newSite();
    cache = open();
    notes = cache.space(Notes);
  });
  afterEach(() => cache.close());

  test('gives the last value that was set, until it is deleted', async () => {
    expect(await notes.get(['a'])).toBeUndefined();
    await notes.set(['a'], 'first', MINUTE);
    await notes.set(['a'], 'second', MINUTE);
    expect(await notes.get(['a'])).toBe('second');

    await notes.delete(['a']);
    await notes.delete(['a']);
    expect(await notes.get(['a'])).toBeUndefined();
  });

  test.each([[''], [0], [false], [null], ['\0 é 🙂 \ud800'], [{ list: [1, { a: 'b' }] }]])(
    'gives %j back unchanged',
    async (value) => {
      const anything = cache.space({ ...Notes, schema: z.unknown() });
      await anything.set(['a'], value, MINUTE);

      expect(await anything.get(['a'])).toEqual(value);
    },
  );

  test('keeps keys, spaces, versions and sites apart', async () => {
    const keys = [[], [''], ['a:b'], ['a', 'b'], ['A', 'b'], ['*'], ['x'.repeat(100_000)]];
    for (const [index, key] of keys.entries()) await notes.set(key, String(index), MINUTE);
    const elsewhere = newSite()();
    const others = [
      cache.space({ ...Notes, name: 'other' }),
      cache.space({ ...Notes, version: 2 }),
      elsewhere.space(Notes),
    ];

    expect((await Promise.all(keys.map((key) => notes.get(key)))).join('')).toBe('0123456');
    for (const other of others) expect(await other.get(['a:b'])).toBeUndefined();
    await elsewhere.close();
  });

  test('reads and writes many at once, and clears one space alone', async () => {
    const other = cache.space({ ...Notes, name: 'notebook' });
    await other.set(['a'], 'kept', MINUTE);
    await notes.setMany(
      [
        [['a'], 'x'],
        [['b'], 'y'],
      ],
      MINUTE,
    );
    expect(await notes.getMany([['b'], ['c'], ['a']])).toEqual(['y', undefined, 'x']);

    expect(await notes.clear()).toBe(true);
    expect([await notes.getMany([['a'], ['b']]), await other.get(['a'])]).toEqual([
      [undefined, undefined],
      'kept',
    ]);
  });

  test('forgets a value when its time is up', async () => {
    await notes.set(['brief'], 'x', 20.5);
    await notes.set(['lasting'], 'x', Infinity);
    await sleep(60);

    expect([await notes.get(['brief']), await notes.get(['lasting'])]).toEqual([undefined, 'x']);
    await notes.delete(['lasting']);
  });

  test.each([
    ['has no time to live', 1, 0],
    ['has expired already', 1, -5],
    ['has a time that is no number', 1, NaN],
    ['is too large', MAX_VALUE_BYTES, MINUTE],
  ])('a value that %s is not kept, and nor is the one before it', async (_, length, ttlMs) => {
    await notes.set(['a'], 'old', MINUTE);
    await notes.set(['a'], 'x'.repeat(length), ttlMs);

    expect(await notes.get(['a'])).toBeUndefined();
  });

  test('misses a value that does not fit the schema', async () => {
    await notes.set(['a'], 7, MINUTE);

    expect(await notes.get(['a'])).toBeUndefined();
  });

  test('is shared with whoever opens the same place, and only misses once it is closed', async () => {
    const other = open();
    await notes.set(['a'], 'x', MINUTE);
    await cache.close();
    await notes.set(['a'], 'too late', MINUTE);

    expect([await other.space(Notes).get(['a']), await notes.get(['a'])]).toEqual(['x', undefined]);
    await other.close();
  });
}

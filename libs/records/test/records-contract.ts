import { LIMITS } from '@precedent/contracts';
import { runScript } from '@precedent/testing';
import * as fc from 'fast-check';
import { z } from 'zod';

export const Note = { name: 'note', schema: z.object({ text: z.string() }) };
const Counter = { name: 'counter', schema: z.int() };
const NoteV3 = {
  name: 'note',
  schema: z.object({ lines: z.array(z.string()), pinned: z.boolean() }),
  migrations: [({ text }) => ({ lines: text.split('\n') }), (older) => ({ ...older, pinned: false })],
};

export const large = (mark) => ({ text: mark.repeat(LIMITS.messageBytes + 1) });
export const failure = (code, text) => ({ code, message: expect.stringContaining(text) });
const keysOf = async (list) => (await Array.fromAsync(list)).map(({ key }) => JSON.stringify(key)).sort();

/**
 * What every store must do. `newSite()` gives one empty store: `open()` opens it,
 * and `opening` is an expression that opens it in another process.
 */
export function recordsContract(newSite) {
  let site;
  let records;
  let notes;
  beforeEach(async () => {
    site = newSite();
    records = await site.open();
    notes = records.collection(Note);
  });
  afterEach(() => records.close());

  test('gives back the last value that was put, after reopening too', async () => {
    expect(await notes.get(['a'])).toBeUndefined();
    await notes.put(['a'], { text: 'first' });
    await notes.put(['a'], { text: '"é" \\ \0 🙂 \ud800' });
    await records.close();

    records = await site.open();
    expect(await records.collection(Note).get(['a'])).toEqual({ text: '"é" \\ \0 🙂 \ud800' });
  });

  test('reads many keys at once, and answers in their order', async () => {
    await notes.put(['a'], { text: 'one' });
    await notes.put(['c'], { text: 'three' });

    expect(await notes.getMany([['c'], ['b'], ['a']])).toEqual([
      { text: 'three' },
      undefined,
      { text: 'one' },
    ]);
  });

  test('keeps kinds apart', async () => {
    await notes.put(['a'], { text: 'note' });
    const others = records.collection({ ...Note, name: 'note-book' });

    expect(await others.get(['a'])).toBeUndefined();
    expect(await keysOf(others.list())).toEqual([]);
    expect(() => records.collection({ ...Note, name: 'note.*' })).toThrow('lower-case letters');
  });

  test('takes any text as a part of a key, and lists by whole parts', async () => {
    const awkward = [
      '',
      'a',
      'ab',
      'A',
      'a.b',
      'a","b',
      '*',
      '>',
      '%',
      ' ',
      '\0',
      '\ud800',
      'record',
      'é'.repeat(5000),
    ];
    const part = fc.oneof(fc.constantFrom(...awkward), fc.string({ unit: 'binary' }));
    const sampled = await fc.sample(fc.array(part, { maxLength: 3 }), { seed: 1, numRuns: 60 });
    const keys = [[], ['a', 'b'], ...awkward.map((text) => [text]), ...sampled];
    for (const key of keys) await notes.put(key, { text: JSON.stringify(key) });

    for (const prefix of keys) {
      const within = keys.filter((key) => prefix.every((text, index) => key[index] === text));
      expect(await keysOf(notes.list(prefix))).toEqual(
        [...new Set(within.map((key) => JSON.stringify(key)))].sort(),
      );
      expect(await notes.get(prefix)).toEqual({ text: JSON.stringify(prefix) });
    }
  });

  test('lists each of many records once, while the caller rewrites them', async () => {
    const counters = records.collection(Counter);
    const numbers = Array.from({ length: 250 }, (_, n) => n);
    await Promise.all(numbers.map((n) => counters.put(['scope', String(n)], n)));

    const listed = [];
    for await (const { key, value } of counters.list(['scope'])) {
      listed.push(value);
      await counters.put(key, -1);
    }
    expect(listed.sort((a, b) => a - b)).toEqual(numbers);
  });

  test('forgets a deleted record, and nothing within its key', async () => {
    await notes.put(['a'], { text: 'gone' });
    await notes.put(['a', 'b'], { text: 'kept' });
    await notes.delete(['a']);
    await notes.delete(['never written']);

    expect(await notes.get(['a'])).toBeUndefined();
    expect(await keysOf(notes.list())).toEqual(['["a","b"]']);
    expect(await notes.update(['a'], (current) => current ?? { text: 'again' })).toEqual({ text: 'again' });
  });

  test('holds values larger than a message', async () => {
    for (const value of [large('€'), { text: 'small' }, large('x')]) {
      await notes.put(['a'], value);
      expect((await notes.get(['a'])).text === value.text).toBe(true);
    }
    const listed = await Array.fromAsync(notes.list());
    expect(listed.map(({ key, value }) => [key, value.text.length])).toEqual([
      [['a'], LIMITS.messageBytes + 1],
    ]);
  });

  test('loses no update among many at once', async () => {
    const counters = records.collection(Counter);
    const results = await Promise.all(
      Array.from({ length: 40 }, () => counters.update(['n'], (n = 0) => n + 1)),
    );

    expect(new Set(results).size).toBe(40);
    expect(await counters.get(['n'])).toBe(40);
  });

  test('lets hundreds of updates in one process take turns, even after one that throws', async () => {
    const counters = records.collection(Counter);
    let tries = 0;
    const add = (n = 0) => {
      if (++tries === 350) throw new Error('oops');
      return n + 1;
    };
    await Promise.allSettled(Array.from({ length: 300 }, () => counters.update(['n'], add)));

    expect([await counters.get(['n']), tries < 3 * 300]).toEqual([299, true]);
  });

  test('loses no update of a large value', async () => {
    await notes.put(['a'], large('x'));
    await Promise.all([...'123'].map((mark) => notes.update(['a'], ({ text }) => ({ text: mark + text }))));

    expect([...(await notes.get(['a'])).text.slice(0, 4)].sort().join('')).toBe('123x');
  });

  test('loses no update among processes', async () => {
    const scripts = [1, 2, 3].map(() =>
      runScript(`
        import { text } from 'node:stream/consumers';
        import { z } from 'zod';
        const records = await ${site.opening};
        const counters = records.collection({ name: 'counter', schema: z.int() });
        console.log('set');
        await text(process.stdin);
        for (let i = 0; i < 50; i++) await counters.update(['n'], (n = 0) => n + 1);
        await records.close();`),
    );
    await Promise.all(scripts.map((script) => script.printed('set')));
    for (const script of scripts) script.endInput();

    for (const script of scripts) expect([await script.exited, script.stderr]).toEqual([0, '']);
    expect(await records.collection(Counter).get(['n'])).toBe(150);
  });

  test('writes nothing when an update throws', async () => {
    await notes.put(['a'], { text: 'kept' });
    const refuse = () => {
      throw new Error('changed its mind');
    };

    await expect(notes.update(['a'], refuse)).rejects.toThrow('changed its mind');
    expect(await notes.get(['a'])).toEqual({ text: 'kept' });
  });

  test('refuses a value that it could not read back', async () => {
    const dates = records.collection({ name: 'date', schema: z.date() });

    await expect(notes.put(['a'], { text: 7 })).rejects.toMatchObject(
      failure('invalid-input', 'text is not valid'),
    );
    await expect(dates.put(['a'], new Date())).rejects.toMatchObject(failure('invalid-input', 'date record'));
    expect(await notes.get(['a'])).toBeUndefined();
  });

  test('migrates an older value as it is read, and writes nothing for an update that changes nothing', async () => {
    await notes.put(['a'], { text: 'one\ntwo' });

    const updated = await records.collection(NoteV3).update(['a'], (current) => current);
    expect(updated).toEqual({ lines: ['one', 'two'], pinned: false });
    expect(await notes.get(['a'])).toEqual({ text: 'one\ntwo' });
  });

  test('neither reads nor overwrites a value from a newer version', async () => {
    const newer = records.collection(NoteV3);
    await newer.put(['a'], { lines: ['kept'], pinned: true });

    const refusal = failure('conflict', 'Upgrade Precedent');
    await expect(notes.get(['a'])).rejects.toMatchObject(refusal);
    await expect(notes.put(['a'], { text: '' })).rejects.toMatchObject(refusal);
    await expect(keysOf(notes.list())).rejects.toMatchObject(refusal);
    expect(await newer.get(['a'])).toEqual({ lines: ['kept'], pinned: true });
  });

  test('names a record that does not fit its schema', async () => {
    await records.collection({ ...Counter, name: 'note' }).put(['a'], 7);

    await expect(notes.get(['a'])).rejects.toMatchObject(failure('internal', 'the note record ["a"]'));
  });
}

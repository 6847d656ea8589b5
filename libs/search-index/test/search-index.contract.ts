import * as fc from 'fast-check';
import type { Entry, Hit, SearchIndex } from '../src/index.js';

export const embedding = (vector: number[], model = 'small') => ({
  model,
  vector: Float32Array.from(vector),
});

export const entry = (id: string, text: string, vector?: number[], model?: string): Entry => ({
  id,
  fingerprint: `of ${text}`,
  text,
  embedding: vector && embedding(vector, model),
});

export const ids = (hits: Pick<Hit, 'id'>[]) => hits.map(({ id }) => id);

/** What every adapter of the index must do. `open` gives an empty index. */
export function searchIndexContract(open: () => SearchIndex | Promise<SearchIndex>) {
  let index: SearchIndex;
  const byKeywords = async (text: string, scope = 'team') => ids(await index.searchKeywords(scope, text, 10));
  const byVector = async (vector: number[], model?: string) =>
    ids(await index.searchDense('team', embedding(vector, model), 10));

  beforeEach(async () => {
    index = await open();
  });
  afterEach(() => index.close());

  test('an unknown scope is empty', async () => {
    expect(await byKeywords('money')).toEqual([]);
    expect(await byVector([1, 0])).toEqual([]);
    expect(await index.summarise('team')).toEqual([]);
    expect(await index.state('team')).toEqual({ size: 0, stamp: undefined });
  });

  test('dense search gives the nearest entries with their cosine', async () => {
    await index.upsert('team', [
      entry('far', '', [-1, 0]),
      entry('near', '', [4, 3]),
      entry('same', '', [2, 0]),
    ]);
    expect(await index.searchDense('team', embedding([1, 0]), 2)).toEqual([
      { id: 'same', score: expect.closeTo(1) },
      { id: 'near', score: expect.closeTo(0.8) },
    ]);
  });

  test('dense search sees only vectors of the same model', async () => {
    await index.upsert('team', [
      entry('small', '', [1, 0]),
      entry('rival', '', [1, 0], 'rival'),
      entry('large', '', [1, 0, 0], 'large'),
      entry('none', 'text'),
    ]);
    expect(await byVector([1, 0])).toEqual(['small']);
    expect(await byVector([1, 0, 0], 'large')).toEqual(['large']);
    expect(await byVector([1, 0, 0, 0], 'unknown')).toEqual([]);
  });

  test('keyword search puts a rare term above a common one, and keeps to its limit', async () => {
    const common = ['a', 'b', 'c', 'd'].map((id) => entry(id, 'handler code'));
    await index.upsert('team', [...common, entry('rare', 'mutex code'), entry('other', 'spelling')]);
    const hits = await index.searchKeywords('team', 'handler mutex', 3);
    expect(hits).toHaveLength(3);
    expect(hits[0].id).toBe('rare');
  });

  test('an identifier is found by its parts, and best by its whole in any case style', async () => {
    await index.upsert('team', [
      entry('parts', 'json fetch here'),
      entry('whole', 'fetchJson'),
      entry('x', 'other'),
    ]);
    expect((await byKeywords('json')).sort()).toEqual(['parts', 'whole']);
    expect(await byKeywords('fetch_json')).toEqual(['whole', 'parts']);
  });

  test.each(['Größe', 'деньги', '金额'])('finds %s', async (word) => {
    await index.upsert('team', [entry('hit', `${word}!`), entry('miss', 'other')]);
    expect(await byKeywords(word.toLowerCase())).toEqual(['hit']);
  });

  test.each(['"money', 'money NOT cents', 'NEAR(money', 'terms:money', '-money*', "money'); --", 'x\0money'])(
    'the query %j is text, not syntax',
    async (query) => {
      await index.upsert('team', [entry('hit', 'money in cents'), entry('miss', 'moneybags')]);
      expect(await byKeywords(query)).toEqual(['hit']);
    },
  );

  test('any text can be stored and searched for', async () => {
    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), async (text) => {
        await index.upsert('team', [{ id: 'only', fingerprint: '', text: `anchor ${text}` }]);
        expect(await byKeywords(`${text} anchor`)).toEqual(['only']);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test.each(['team/', 'Team', 'te%', "team' OR 1=1", '*'])(
    'nothing crosses to or from scope %j',
    async (other) => {
      await index.upsert('team', [entry('ours', 'money', [0, 1]), entry('shared-id', 'money', [1, 1])]);
      await index.stamp('team', 'ours');
      const nearer = Array.from({ length: 20 }, (_, n) => entry(`theirs-${n}`, 'money', [1, 0]));
      await index.upsert(other, [...nearer, entry('shared-id', 'spelling')]);
      await index.remove(other, ['ours']);

      expect(await byVector([1, 0])).toEqual(['shared-id', 'ours']);
      expect((await byKeywords('money spelling')).sort()).toEqual(['ours', 'shared-id']);
      expect(await byKeywords('spelling', other)).toEqual(['shared-id']);
      expect(await index.state('team')).toEqual({ size: 2, stamp: 'ours' });
    },
  );

  test('an upsert replaces the text, the fingerprint and the vector', async () => {
    await index.upsert('team', [entry('a', 'money', [1, 0])]);
    await index.upsert('team', [entry('a', 'clock')]);
    expect(await byKeywords('money')).toEqual([]);
    expect(await byKeywords('clock')).toEqual(['a']);
    expect(await byVector([1, 0])).toEqual([]);
    expect(await index.summarise('team')).toEqual([{ id: 'a', fingerprint: 'of clock', model: undefined }]);
  });

  test('a removed entry is gone from both searches', async () => {
    await index.upsert('team', [entry('a', 'money', [1, 0]), entry('b', 'money', [1, 0])]);
    await index.remove('team', ['a', 'unknown']);
    expect(await byKeywords('money')).toEqual(['b']);
    expect(await byVector([1, 0])).toEqual(['b']);
  });

  test('summarises only the entries asked for', async () => {
    await index.upsert('team', [entry('a', 'money', [1, 0]), entry('b', 'clock')]);
    expect(await index.summarise('team', ['a', 'unknown'])).toEqual([
      { id: 'a', fingerprint: 'of money', model: 'small' },
    ]);
    expect(await index.summarise('team', [])).toEqual([]);
  });

  test('a stamp lasts until the next write', async () => {
    await index.stamp('team', 'first');
    expect(await index.state('team')).toEqual({ size: 0, stamp: 'first' });
    await index.upsert('team', [entry('a', 'money')]);
    expect(await index.state('team')).toEqual({ size: 1, stamp: undefined });
    await index.stamp('team', 'second');
    await index.remove('team', ['a']);
    expect(await index.state('team')).toEqual({ size: 0, stamp: undefined });
  });
}

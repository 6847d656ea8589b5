import * as fc from 'fast-check';
import { termsOf, type Entry, type Filter, type Hit, type Search, type SearchIndex } from '../src/index.js';

const unit = (vector: number[]) => Float32Array.from(vector, (value) => value / Math.hypot(...vector));

interface Parts {
  vector?: number[];
  path?: number[];
  model?: string;
  tags?: string[];
}

export const entry = (id: string, text: string, parts: Parts = {}): Entry => {
  const { vector, path, model = 'small', tags = [] } = parts;
  return {
    id,
    fingerprint: `of ${text}`,
    terms: termsOf(text),
    tags,
    embedding: vector && { model, vectors: { text: unit(vector), path: path && unit(path) } },
  };
};

export const words = (text: string): Search => ({ by: 'terms', terms: termsOf(text), limit: 10 });

export const near = (vector: number[], model = 'small', name: 'text' | 'path' = 'text'): Search => ({
  by: 'vector',
  name,
  query: { model, vector: Float32Array.from(vector) },
  limit: 10,
});

export const ids = (hits: Pick<Hit, 'id'>[]) => hits.map(({ id }) => id);

const ANYTHING: Search = { by: 'filter', limit: 10 };

/** What every adapter of the index must do. `open` gives an empty index. */
export function searchIndexContract(open: () => SearchIndex | Promise<SearchIndex>) {
  let index: SearchIndex;
  const found = async (search: Search, scope = 'team') => ids((await index.search(scope, [search]))[0]);
  const embedded = async (filter?: Filter, limit = 10) => [
    ...(await index.vectors('team', 'small', { filter, limit })).keys(),
  ];

  beforeEach(async () => {
    index = await open();
  });
  afterEach(() => index.close());

  test('an unknown scope is empty', async () => {
    expect(await index.search('team', [words('money'), near([1, 0]), ANYTHING])).toEqual([[], [], []]);
    expect(await embedded()).toEqual([]);
    expect(await index.summarise('team')).toEqual([]);
    expect(await index.state('team')).toEqual({ size: 0, stamp: undefined });
  });

  test('dense search gives the nearest entries with their cosine', async () => {
    await index.upsert('team', [
      entry('far', '', { vector: [-1, 0] }),
      entry('near', '', { vector: [4, 3] }),
      entry('same', '', { vector: [2, 0] }),
    ]);
    expect(await index.search('team', [{ ...near([3, 0]), limit: 2 }])).toEqual([
      [
        { id: 'same', score: expect.closeTo(1) },
        { id: 'near', score: expect.closeTo(0.8) },
      ],
    ]);
  });

  test('each named vector is searched apart', async () => {
    await index.upsert('team', [
      entry('a', '', { vector: [1, 0], path: [0, 1] }),
      entry('b', '', { vector: [0, 1], path: [1, 0] }),
      entry('pathless', '', { vector: [1, 1] }),
    ]);
    expect(await found(near([1, 0]))).toEqual(['a', 'pathless', 'b']);
    expect(await found(near([1, 0], 'small', 'path'))).toEqual(['b', 'a']);
  });

  test('only vectors of the same model are seen', async () => {
    await index.upsert('team', [
      entry('small', '', { vector: [1, 0] }),
      entry('rival', '', { vector: [1, 0], model: 'rival' }),
      entry('large', '', { vector: [1, 0, 0], model: 'large' }),
      entry('none', 'text'),
    ]);
    expect(await found(near([1, 0]))).toEqual(['small']);
    expect(await found(near([1, 0, 0], 'large'))).toEqual(['large']);
    expect(await found(near([1, 0, 0, 0], 'unknown'))).toEqual([]);
    expect(await embedded()).toEqual(['small']);
  });

  test('keyword search puts a rare term above a common one, and keeps to its limit', async () => {
    const common = ['a', 'b', 'c', 'd'].map((id) => entry(id, 'handler code'));
    await index.upsert('team', [...common, entry('rare', 'mutex code'), entry('other', 'spelling')]);
    const hits = await found({ ...words('handler mutex'), limit: 3 });
    expect(hits).toHaveLength(3);
    expect(hits[0]).toBe('rare');
  });

  test('an identifier is found by its parts, and best by its whole in any case style', async () => {
    await index.upsert('team', [
      entry('parts', 'json fetch here'),
      entry('whole', 'fetchJson'),
      entry('x', 'other'),
    ]);
    expect((await found(words('json'))).sort()).toEqual(['parts', 'whole']);
    expect(await found(words('fetch_json'))).toEqual(['whole', 'parts']);
  });

  test.each(['Größe', 'деньги', '金额', 'NEAR'])('finds %s', async (word) => {
    await index.upsert('team', [entry('hit', `${word}!`), entry('miss', 'other')]);
    expect(await found(words(word.toLowerCase()))).toEqual(['hit']);
  });

  test('any text can be stored and searched for, as terms and as a tag', async () => {
    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.string(), fc.string({ unit: 'grapheme' })), async (text) => {
        const tags = [`file:${text}`];
        await index.upsert('team', [{ ...entry('only', `anchor ${text}`, { tags }), fingerprint: '' }]);
        expect(await found({ ...words(`${text} anchor`), filter: { allTags: tags } })).toEqual(['only']);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test('a batch is answered in its order, also where a search can match nothing', async () => {
    await index.upsert('team', [entry('a', 'money'), entry('b', 'clock', { vector: [1, 0] })]);
    const batch = [words(''), near([1, 0]), near([1], 'unknown'), words('money')];
    expect((await index.search('team', batch)).map(ids)).toEqual([[], ['b'], [], ['a']]);
    expect(await index.search('team', [])).toEqual([]);
  });

  test.each<[Filter, string[]]>([
    [{ allTags: ['shelf:rule'] }, ['a', 'b']],
    [{ allTags: ['shelf:rule', 'ext:ts'] }, ['a']],
    [{ anyTag: ['ext:go', 'file:A b.ts'] }, ['b', 'c']],
    [{ allTags: ['ext:ts'], anyTag: ['shelf:rule', 'ext:go'] }, ['a']],
    [{ ids: ['b', 'c', 'unknown'] }, ['b', 'c']],
    [{ allTags: [], ids: ['c'] }, ['c']],
    [{ allTags: ['shelf:rule'], ids: ['b', 'c'] }, ['b']],
    [{ anyTag: ['file:a b.ts', 'file:A', 'shelf'] }, []],
    [{ anyTag: [] }, []],
    [{ ids: [] }, []],
  ])('the filter %j leaves %j, however many better entries there are', async (filter, expected) => {
    const poor = (id: string, tags: string[]) => entry(id, 'money among others', { vector: [1, 5], tags });
    await index.upsert('team', [
      ...Array.from({ length: 20 }, (_, n) => entry(`better-${n}`, 'money', { vector: [1, 0] })),
      poor('a', ['shelf:rule', 'ext:ts']),
      poor('b', ['shelf:rule', 'ext:go']),
      poor('c', ['ext:ts', 'file:A b.ts', 'ext:ts']),
    ]);
    for (const search of [words('money'), near([1, 0]), ANYTHING]) {
      expect((await found({ ...search, filter })).sort()).toEqual(expected);
    }
    expect((await embedded(filter)).sort()).toEqual(expected);
  });

  test('gives vectors back as they were stored', async () => {
    await index.upsert('team', [
      entry('a', '', { vector: [4, 3], path: [0, 1] }),
      entry('b', '', { vector: [1, 0] }),
    ]);
    const vectors = await index.vectors('team', 'small', { limit: 10 });
    expect([...vectors.get('a').text]).toEqual([expect.closeTo(0.8), expect.closeTo(0.6)]);
    expect([...vectors.get('a').path]).toEqual([0, 1]);
    expect(vectors.get('b').path).toBeUndefined();
  });

  test('a limit picks the same entries each time', async () => {
    await index.upsert(
      'team',
      Array.from({ length: 20 }, (_, n) => entry(`e${n}`, '', { vector: [1, n] })),
    );
    const [sample, listed] = [await embedded(undefined, 5), await found(ANYTHING)];
    expect([sample.length, listed.length]).toEqual([5, 10]);
    expect([await embedded(undefined, 5), await found(ANYTHING)]).toEqual([sample, listed]);
  });

  test.each(['team/', 'Team', 'te%', "team' OR 1=1", '*'])(
    'nothing crosses to or from scope %j',
    async (other) => {
      const tags = ['shelf:rule'];
      await index.upsert('team', [
        entry('ours', 'money', { vector: [0, 1], tags }),
        entry('shared-id', 'money', { vector: [1, 1] }),
      ]);
      await index.stamp('team', 'ours');
      const nearer = Array.from({ length: 20 }, (_, n) =>
        entry(`theirs-${n}`, 'money', { vector: [1, 0], tags }),
      );
      await index.upsert(other, [...nearer, entry('shared-id', 'spelling', { tags })]);
      await index.remove(other, ['ours']);

      expect(await found(near([1, 0]))).toEqual(['shared-id', 'ours']);
      expect((await found(words('money spelling'))).sort()).toEqual(['ours', 'shared-id']);
      expect(await found({ ...ANYTHING, filter: { anyTag: tags } })).toEqual(['ours']);
      expect(await found({ ...near([1, 0]), filter: { ids: ['theirs-1'] } })).toEqual([]);
      expect(await embedded({ ids: ['theirs-1', 'ours'] })).toEqual(['ours']);
      expect(await found(words('spelling'), other)).toEqual(['shared-id']);
      expect(await index.state('team')).toEqual({ size: 2, stamp: 'ours' });
    },
  );

  test('an upsert replaces the terms, the tags, the fingerprint and the vectors', async () => {
    await index.upsert('team', [entry('a', 'money', { vector: [1, 0], path: [1, 0], tags: ['old'] })]);
    await index.upsert('team', [entry('a', 'money', { vector: [1, 0] })]);
    expect(await found(near([1, 0], 'small', 'path'))).toEqual([]);
    expect(await found({ ...ANYTHING, filter: { allTags: ['old'] } })).toEqual([]);

    await index.upsert('team', [entry('a', 'clock')]);
    expect(await found(words('money'))).toEqual([]);
    expect(await found(words('clock'))).toEqual(['a']);
    expect(await found(near([1, 0]))).toEqual([]);
    expect(await index.summarise('team')).toEqual([{ id: 'a', fingerprint: 'of clock', model: undefined }]);
  });

  test('a removed entry is gone from every search', async () => {
    await index.upsert(
      'team',
      ['a', 'b'].map((id) => entry(id, 'money', { vector: [1, 0] })),
    );
    expect(await found(near([1, 0]))).toHaveLength(2);
    await index.remove('team', ['a', 'unknown']);
    for (const search of [words('money'), near([1, 0]), ANYTHING]) expect(await found(search)).toEqual(['b']);
    expect(await embedded()).toEqual(['b']);
  });

  test('summarises only the entries asked for', async () => {
    await index.upsert('team', [entry('a', 'money', { vector: [1, 0] }), entry('b', 'clock')]);
    expect(await index.summarise('team', ['a', 'unknown'])).toEqual([
      { id: 'a', fingerprint: 'of money', model: 'small' },
    ]);
    expect(await index.summarise('team', [])).toEqual([]);
  });

  test('a stamp lasts until the next write', async () => {
    await index.stamp('team', 'first');
    expect(await index.state('team')).toEqual({ size: 0, stamp: 'first' });
    expect(await found(ANYTHING)).toEqual([]);
    await index.upsert('team', [entry('a', 'money')]);
    expect(await index.state('team')).toEqual({ size: 1, stamp: undefined });
    await index.stamp('team', 'second');
    await index.remove('team', ['a']);
    expect(await index.state('team')).toEqual({ size: 0, stamp: undefined });
  });
}

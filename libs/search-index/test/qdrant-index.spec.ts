import { randomUUID } from 'node:crypto';
import { describeWithQdrant } from '@precedent/testing';
import { IndexLost, QdrantIndex } from '../src/index.js';
import { PAYLOAD_INDEXES } from '../src/qdrant/points.js';
import { entry, ids, near, searchIndexContract, words } from './search-index.contract.js';

await describeWithQdrant('the Qdrant index', (qdrant) => {
  const open = (owner = `test-${randomUUID()}`) => new QdrantIndex({ url: qdrant().url }, owner);
  const replicas = (count: number) =>
    Array(count)
      .fill(`test-${randomUUID()}`)
      .map((owner) => open(owner));
  const found = async (index, search) => ids((await index.search('team', [search]))[0]);
  const money = entry('a', 'money', { vector: [1, 0] });

  describe('the contract', () => searchIndexContract(open));

  test("one scope's words do not move another's scores", async () => {
    const index = open();
    await index.upsert('team', [money, entry('b', 'clock')]);
    const before = await index.search('team', [words('money clock')]);
    await index.upsert(
      'other',
      [...'cdefg'].map((id) => entry(id, 'money')),
    );

    expect(before[0]).toHaveLength(2);
    expect(await index.search('team', [words('money clock')])).toEqual(before);
  });

  test('owners that share a server share nothing else', async () => {
    const [ours, theirs] = [open(), open()];
    await ours.upsert('team', [money]);
    await theirs.upsert('team', [entry('b', 'money')]);
    await theirs.remove('team', ['a']);

    expect([await found(ours, words('money')), await found(theirs, words('money'))]).toEqual([['a'], ['b']]);
  });

  test('no word, tag or scope name reaches the server, and every field that is filtered has an index', async () => {
    const [index, tags] = [open(), ['author:walrus']];
    await index.upsert('walrus/api', [
      { ...entry('a', 'walrus', { vector: [1, 0], tags }), fingerprint: '1' },
    ]);
    const filter = { allTags: tags, anyTag: tags };
    const hits = await index.search('walrus/api', [{ ...words('walrus'), filter }, near([1, 0])]);
    const sent = JSON.stringify(qdrant().calls);
    const valuesOf = (field) =>
      new Set([...sent.matchAll(new RegExp(`"${field}":"(\\w+)"`, 'g'))].map(([, name]) => name));

    expect(hits.map(ids)).toEqual([['a'], ['a']]);
    expect(sent).not.toContain('walrus');
    expect(valuesOf('key')).toEqual(new Set(Object.keys(PAYLOAD_INDEXES)));
    expect(valuesOf('field_name')).toEqual(valuesOf('key'));
  });

  test('repeats in a write, a filter or a query are sent once', async () => {
    const index = open();
    await index.upsert('team', [entry('a', 'clock'), entry('a', 'money money', { tags: ['x', 'x'] })]);
    const filter = { anyTag: ['x', 'x'], ids: ['a', 'a'] };

    expect(await found(index, { ...words('money money'), filter })).toEqual(['a']);
    expect(qdrant().calls.at(-1).body.searches[0].filter.must).toMatchObject([
      { key: 'scope' },
      { match: { any: [expect.any(String)] } },
      { has_id: [expect.any(String)] },
    ]);
  });

  test('a batch of searches is one request', async () => {
    const index = open();
    await index.upsert('team', [money]);
    qdrant().calls.length = 0;
    await index.search('team', [words('money'), near([1, 0]), { by: 'filter', limit: 1 }]);

    expect(qdrant().calls).toHaveLength(1);
  });

  test('reading creates no collection', async () => {
    const index = open();
    await Promise.all([index.state('team'), found(index, words('money')), index.remove('team', ['a'])]);

    expect(qdrant().calls.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  test('more entries than one request holds are written and listed', async () => {
    const index = open();
    const many = Array.from({ length: 1100 }, (_, n) => entry(`e${n}`, 'money', { vector: [1, n] }));
    await index.upsert('team', many);

    expect(ids(await index.summarise('team')).sort()).toEqual(ids(many).sort());
    expect((await index.vectors('team', 'small', { limit: 1050 })).size).toBe(1050);
  });

  test('replicas may set up the collection at once, and see the vectors that the others add', async () => {
    const all = replicas(3);
    await Promise.all(all.map((index, n) => index.upsert('team', [entry(`e${n}`, '', { vector: [1, n] })])));
    await all[0].upsert('team', [entry('large', '', { vector: [1, 0, 0], model: 'large' })]);

    expect(await found(all[1], near([1, 0]))).toEqual(['e0', 'e1', 'e2']);
    expect(await found(all[2], near([1, 0, 0], 'large'))).toEqual(['large']);
  });

  test('a set-up that was cut short is finished by the next write', async () => {
    const [first, second] = replicas(2);
    qdrant().interfere = ({ body }) => (body?.field_name === 'tags' ? { status: 503, body: {} } : undefined);
    await expect(first.upsert('team', [money])).rejects.toMatchObject({ code: 'unavailable' });
    qdrant().interfere = undefined;
    qdrant().calls.length = 0;
    await second.upsert('team', [money]);

    expect(qdrant().calls.flatMap(({ body }) => body?.field_name ?? [])).toEqual(['tags', 'model']);
  });

  test.each([
    ['state', (index) => index.state('team')],
    ['a search', (index) => found(index, near([1, 0]))],
    ['a write', (index) => index.upsert('team', [money])],
  ])('%s finds the collection deleted, says so once, and the index starts again', async (_, use) => {
    const index = open();
    await index.upsert('team', [money, entry('b', 'clock')]);
    await qdrant().deleteCollections();

    await expect(use(index)).rejects.toThrow(IndexLost);
    await index.upsert('team', [money]);
    expect(ids(await index.summarise('team'))).toEqual(['a']);
  });

  test('the loss is noticed also when another replica has already made a new collection', async () => {
    const [searcher, writer, newcomer] = replicas(3);
    for (const index of [searcher, writer]) await index.upsert('team', [money]);
    await qdrant().deleteCollections();
    await newcomer.upsert('team', [entry('b', 'clock')]);

    await expect(found(searcher, near([1, 0]))).rejects.toThrow(IndexLost);
    await expect(writer.upsert('team', [money])).rejects.toThrow(IndexLost);
    await writer.upsert('team', [money]);
    expect(await found(searcher, near([1, 0]))).toEqual(['a']);
  });

  test.each(['acknowledged', 'wait_timeout'])('a write that ends as %s is a failure', async (status) => {
    const index = open();
    qdrant().interfere = ({ url }) =>
      url.pathname.endsWith('/points/batch') ? { status: 200, body: { result: [{ status }] } } : undefined;

    await expect(index.stamp('team', 'x')).rejects.toMatchObject({
      code: 'unavailable',
      message: expect.stringContaining('did not finish a write'),
    });
  });
});

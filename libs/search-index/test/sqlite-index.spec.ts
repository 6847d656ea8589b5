import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '@precedent/testing';
import { IndexLost, SqliteIndex } from '../src/index.js';
import { entry, ids, near, searchIndexContract, words } from './search-index.contract.js';

describe('the contract', () => searchIndexContract(() => new SqliteIndex(tempDir())));

async function filledFolder() {
  const dir = tempDir();
  const index = new SqliteIndex(dir);
  await index.upsert('team', [entry('a', 'money', { vector: [1, 0] })]);
  await index.close();
  return dir;
}

test('entries outlast the process that wrote them', async () => {
  const index = new SqliteIndex(await filledFolder());
  expect((await index.search('team', [words('money')])).map(ids)).toEqual([['a']]);
  await index.close();
});

test("one scope's words do not move another's scores", async () => {
  const index = new SqliteIndex(await filledFolder());
  const before = await index.search('team', [words('money')]);
  await index.upsert('other', [entry('b', 'clock'), entry('c', 'clock'), entry('d', 'clock')]);
  expect(await index.search('team', [words('money')])).toEqual(before);
  await index.close();
});

test('a term that thousands hold is still searched for when the rarer ones find too little', async () => {
  const index = new SqliteIndex(tempDir());
  await index.upsert('team', [
    entry('rare', 'mutex'),
    ...Array.from({ length: 2000 }, (_, n) => entry(`e${n}`, 'handler')),
  ]);
  const [hits] = await index.search('team', [words('handler mutex')]);
  expect([hits[0].id, hits.length]).toEqual(['rare', 10]);
  await index.close();
});

test.each([
  ['overwritten', () => Buffer.from('not a database '.repeat(500))],
  ['cut short', (bytes: Buffer) => bytes.subarray(0, 6000)],
  ['damaged past its first page', (bytes: Buffer) => bytes.fill(0xab, 4096)],
])('all who find the file %s say so once, and carry on in one new file', async (_, damage) => {
  const dir = await filledFolder();
  const [name] = readdirSync(dir);
  writeFileSync(join(dir, name), damage(readFileSync(join(dir, name))));
  const [first, second] = [new SqliteIndex(dir), new SqliteIndex(dir)];

  await expect(first.state('team')).rejects.toThrow(IndexLost);
  await expect(second.state('team')).rejects.toThrow(IndexLost);
  await first.upsert('team', [entry('b', 'clock')]);

  expect(ids(await second.summarise('team'))).toEqual(['b']);
  expect(readdirSync(dir)).not.toContain(name);
  await Promise.all([first.close(), second.close()]);
});

test('a file of an older format is deleted, and one of a newer format is left alone', async () => {
  const dir = tempDir();
  for (const name of ['v1-7.sqlite', 'v99-1.sqlite']) writeFileSync(join(dir, name), 'terms');
  const index = new SqliteIndex(dir);
  await index.state('team');
  await index.close();
  expect(readdirSync(dir).sort()).toEqual(['v3-1.sqlite', 'v99-1.sqlite']);
});

test('no file keeps the terms, tags or vectors of a removed entry, nor of what it replaced', async () => {
  const dir = tempDir();
  const index = new SqliteIndex(dir);
  const others = (batch) =>
    Array.from({ length: 200 }, (_, n) => entry(`${batch}-${n}`, `word${batch}x${n}`));
  const [first, second] = [
    entry('a', 'zanzibar', { vector: [3, 5, 7], path: [11, 13, 17], tags: ['file:kilimanjaro'] }),
    entry('a', 'quetzal', { vector: [19, 23, 29], path: [31, 37, 41], tags: ['file:orinoco'] }),
  ];
  const vectors = [first, second].flatMap(({ embedding }) => Object.values(embedding.vectors));
  // The keyword index stores a term without the letters that it shares with the one before.
  const traces = [
    'anzibar',
    'uetzal',
    'kilimanjaro',
    'orinoco',
    ...vectors.map((v) => Buffer.from(v.buffer)),
  ];
  const onDisk = () => {
    const bytes = Buffer.concat(readdirSync(dir).map((name) => readFileSync(join(dir, name))));
    return traces.filter((trace) => bytes.includes(trace));
  };

  for (const batch of [others(1), [first], others(2), [second], others(3)]) await index.upsert('team', batch);
  expect(onDisk()).toEqual(traces);
  await index.remove('team', ['a']);
  expect(onDisk()).toEqual([]);
  await index.close();
});

test("vectors held in memory answer as the file does, and give way to another process's write", async () => {
  const dir = tempDir();
  const [index, writer] = [new SqliteIndex(dir), new SqliteIndex(dir)];
  const vectorAt = (n: number) => [1, 2, 3, 4, 5, 6].map((k) => Math.sin(k * n + k * k));
  await writer.upsert('other', [entry('theirs', '', { vector: vectorAt(0.5) })]);
  await writer.upsert('team', [
    entry('rival', '', { vector: vectorAt(0.5), model: 'rival' }),
    ...Array.from({ length: 50 }, (_, n) => entry(`e${n}`, '', { vector: vectorAt(n), tags: [`t${n % 3}`] })),
  ]);
  const search = near(vectorAt(0.5));
  const filters = [
    undefined,
    { allTags: ['t1'] },
    { ids: ['rival'] },
    { anyTag: ['t1', 't2'], ids: ['e1', 'e2', 'e3', 'theirs'] },
  ];
  const batch = filters.map((filter) => ({ ...search, filter }));

  const scanned = await index.search('team', batch);
  // Enough repeats for the vectors to be loaded, and then used again.
  for (let repeat = 0; repeat < 5; repeat++)
    expect(await index.search('team', batch)).toEqual(
      scanned.map((hits) => hits.map(({ id, score }) => ({ id, score: expect.closeTo(score, 4) }))),
    );
  await writer.upsert('team', [entry('e7', '', { vector: vectorAt(0.5) })]);
  expect((await index.search('team', batch))[0][0].id).toBe('e7');
  await Promise.all([index.close(), writer.close()]);
});

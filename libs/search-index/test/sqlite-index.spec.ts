import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '@precedent/testing';
import { IndexLost, SqliteIndex } from '../src/index.js';
import { entry, ids, searchIndexContract } from './search-index.contract.js';

describe('the contract', () => searchIndexContract(() => new SqliteIndex(tempDir())));

async function filledFolder() {
  const dir = tempDir();
  const index = new SqliteIndex(dir);
  await index.upsert('team', [entry('a', 'money', [1, 0])]);
  await index.close();
  return dir;
}

test('entries outlast the process that wrote them', async () => {
  const index = new SqliteIndex(await filledFolder());
  expect(ids(await index.searchKeywords('team', 'money', 5))).toEqual(['a']);
  await index.close();
});

test("one scope's words do not move another's scores", async () => {
  const index = new SqliteIndex(await filledFolder());
  const before = await index.searchKeywords('team', 'money', 5);
  await index.upsert('other', [entry('b', 'clock'), entry('c', 'clock'), entry('d', 'clock')]);
  expect(await index.searchKeywords('team', 'money', 5)).toEqual(before);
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

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '@precedent/testing';
import { openSqliteRecords } from '../src/index.js';
import { large, Note, recordsContract } from './records-contract.js';

describe('records in SQLite', () => {
  recordsContract(() => {
    const home = tempDir();
    return {
      open: () => openSqliteRecords(home),
      opening: `(await import('@precedent/records')).openSqliteRecords(${JSON.stringify(home)})`,
    };
  });
});

test('no version of a deleted record stays on disk', async () => {
  const home = tempDir();
  const onDisk = () => readdirSync(home).some((file) => readFileSync(join(home, file)).includes('forget me'));
  const records = openSqliteRecords(home);
  const notes = records.collection(Note);
  await notes.put(['a'], large('forget me'));
  await notes.put(['a'], { text: 'forget me too' });
  expect(onDisk()).toBe(true);

  await notes.delete(['a']);
  expect(onDisk()).toBe(false);
  await records.close();
});

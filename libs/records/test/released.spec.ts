import { join } from 'node:path';
import { Kvm } from '@nats-io/kv';
import { Objm } from '@nats-io/obj';
import { connectNats } from '@precedent/bus';
import { openDatabase } from '@precedent/sqlite';
import { describeWithNats, tempDir } from '@precedent/testing';
import { z } from 'zod';
import { openJetStreamRecords, openSqliteRecords } from '../src/index.js';

// Stores as release 0.1 left them. Never edit this data: an upgrade finds it on people's disks.
const SCOPE = 'github.com/Ünï/"a b"';

async function findsBothNotes(records) {
  const notes = records.collection({ name: 'notes', schema: z.string() });
  try {
    expect([await notes.get([SCOPE, 'small']), await notes.get([SCOPE, 'large'])]).toEqual(['one', 'two']);
    await notes.update([SCOPE, 'large'], (text) => `${text} more`);
    const listed = await Array.fromAsync(notes.list([SCOPE]), ({ key, value }) => [...key, value]);
    expect(listed.sort()).toEqual([
      [SCOPE, 'large', 'two more'],
      [SCOPE, 'small', 'one'],
    ]);
  } finally {
    await records.close();
  }
}

test('a records.db of 0.1 is read and written', async () => {
  const home = tempDir();
  const sql = String.raw`
    CREATE TABLE records (
      revision INTEGER PRIMARY KEY AUTOINCREMENT,
      kind TEXT NOT NULL, key TEXT NOT NULL, format INTEGER NOT NULL, json TEXT NOT NULL, UNIQUE (kind, key)
    ) STRICT;
    INSERT INTO records VALUES
      (1, 'notes', '"github.com/Ünï/\"a b\"","small",', 1, '"one"'),
      (2, 'notes', '"github.com/Ünï/\"a b\"","large",', 1, '"two"');`;
  openDatabase(join(home, 'records.db'), { migrations: [sql] }).close();
  await findsBothNotes(openSqliteRecords(home));
});

await describeWithNats('buckets of 0.1', (freshUrl) => {
  test('are read and written', async () => {
    const link = await connectNats(freshUrl());
    const bucket = await new Kvm(link.connection).create(`${link.namespace}-records`, { history: 1 });
    const objects = await new Objm(link.connection).create(`${link.namespace}-large-records`);
    const envelope = (last, json) => JSON.stringify({ key: [SCOPE, last], format: 1, json });
    const small = 'notes.3871877f9b0117ed0d79c45057e7be33.6580b0a3781def8bb259be26a92e3d4c.record';
    const large = 'notes.3871877f9b0117ed0d79c45057e7be33.e6d70e1229c3e6012b12466f99adf1ea.record';
    const object = `${large}/7d8f4c1e-0b7a-4a55-9c3e-2f6d1b9a8e40`;
    await bucket.put(small, envelope('small', '"one"'));
    await objects.putBlob({ name: object }, Buffer.from(envelope('large', '"two"')));
    await bucket.put(large, JSON.stringify({ object }));

    await findsBothNotes(await openJetStreamRecords(link));
  });
});

import { join } from 'node:path';
import { requireUsable } from './jetstream/format-mark.js';
import type { NatsLink } from './jetstream/nats-link.js';
import type { Records } from './records.js';
import { isDamaged, moveAside } from './sqlite/damaged-file.js';
import { openRecordsAtLeastToRead, openRecordsFile } from './sqlite/records-file.js';
import { SqliteStore } from './sqlite/sqlite-store.js';
import { WholeFile } from './sqlite/whole-file.js';
import { StoreRecords } from './store-records.js';
import type { WholeStore } from './whole-store.js';

const FILE = 'records.db';

/**
 * Any number of processes may open the same `home`. With `mayOnlyRead`, a disk that takes no writes fails each
 * write and not the opening. That lasts until the records are closed, so it is not for a server.
 */
export function openSqliteRecords(home: string, { mayOnlyRead = false } = {}): Records {
  const path = join(home, FILE);
  const file = mayOnlyRead ? openRecordsAtLeastToRead(path) : { db: openRecordsFile(path) };
  return new StoreRecords(new SqliteStore(path, file));
}

/** Takes over the link, and closes it with the records. The JetStream client loads on first use. */
export function openJetStreamRecords(link: NatsLink): Promise<Records> {
  return closingOnFailure(link, async () => {
    const { JetStreamStore } = await import('./jetstream/jetstream-store.js');
    const store = await JetStreamStore.open(link);
    await requireUsable(store);
    return new StoreRecords(store);
  });
}

/** With `onlyReads`, it opens on a disk that takes no writes too. */
export function openWholeSqlite(home: string, { onlyReads = false } = {}): WholeStore {
  const path = join(home, FILE);
  return new WholeFile(path, onlyReads ? openRecordsAtLeastToRead(path).db : openRecordsFile(path));
}

export const areSqliteRecordsDamaged = (home: string): boolean => isDamaged(join(home, FILE));

/** Makes room for a restore, and gives the old file's new path. */
export const moveSqliteRecordsAside = (home: string): string => moveAside(join(home, FILE));

/** Takes over the link, whose user must be allowed everything. */
export function openWholeJetStream(link: NatsLink): Promise<WholeStore> {
  return closingOnFailure(link, async () =>
    (await import('./jetstream/whole-bucket.js')).WholeBucket.open(link),
  );
}

async function closingOnFailure<T>(link: NatsLink, open: () => Promise<T>): Promise<T> {
  try {
    return await open();
  } catch (error) {
    await link.close();
    throw error;
  }
}

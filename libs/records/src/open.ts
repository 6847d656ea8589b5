import { join } from 'node:path';
import type { NatsLink } from './jetstream/nats-link.js';
import type { Records } from './records.js';
import { SqliteStore } from './sqlite/sqlite-store.js';
import { StoreRecords } from './store-records.js';

/** Any number of processes may open the same `home`. */
export function openSqliteRecords(home: string): Records {
  return new StoreRecords(new SqliteStore(join(home, 'records.db')));
}

/** Takes over the link, and closes it with the records. The JetStream client loads on first use. */
export async function openJetStreamRecords(link: NatsLink): Promise<Records> {
  try {
    const { JetStreamStore } = await import('./jetstream/jetstream-store.js');
    return new StoreRecords(await JetStreamStore.open(link));
  } catch (error) {
    await link.close();
    throw error;
  }
}

import { join } from 'node:path';
import type { Records } from './records.js';
import { SqliteStore } from './sqlite/sqlite-store.js';
import { StoreRecords } from './store-records.js';

/** Any number of processes may open the same `home`. */
export function openSqliteRecords(home: string): Records {
  return new StoreRecords(new SqliteStore(join(home, 'records.db')));
}

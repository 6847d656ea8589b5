import { statSync } from 'node:fs';
import type { DatabaseSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import { connect } from './connect.js';
import { BUSY_TIMEOUT_MS, pendingMigrations } from './database.js';
import { explainingErrors, isUnwritable } from './errors.js';

/**
 * Opens a database on a disk that takes no writes, where even a reader fails, since SQLite keeps an index of the
 * write-ahead log in a file beside it. Undefined if there is no way, or if its tables are out of date.
 */
export function openToRead(path: string, migrations: readonly string[]): DatabaseSync | undefined {
  const ways = [
    // The index is there while another process has the database open.
    { location: path, setUp: '' },
    // A connection that keeps all others out has the index in memory. It needs only an empty file for the log.
    { location: path, setUp: 'PRAGMA locking_mode = EXCLUSIVE' },
    // This makes no file at all, but it would miss what is in the log.
    ...(sizeOf(`${path}-wal`) === 0
      ? [{ location: new URL('?immutable=1', pathToFileURL(path)), setUp: '' }]
      : []),
  ];
  for (const { location, setUp } of sizeOf(path) > 0 ? ways : []) {
    try {
      return explainingErrors(path, () => {
        using opening = new DisposableStack();
        const db = opening.use(connect(location, { timeout: BUSY_TIMEOUT_MS }));
        db.exec(setUp);
        if (pendingMigrations(db, path, migrations).some((sql) => sql !== '')) return undefined;
        opening.move();
        return db;
      });
    } catch (error) {
      if (!isUnwritable(error)) throw error;
    }
  }
  return undefined;
}

function sizeOf(path: string): number {
  try {
    return statSync(path).size;
  } catch {
    return 0;
  }
}

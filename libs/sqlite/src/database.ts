import type { DatabaseSync } from 'node:sqlite';
import { PrecedentError } from '@precedent/contracts';
import { connect } from './connect.js';
import { explainingErrors, isBusy } from './errors.js';
import { transaction } from './transaction.js';

export const BUSY_TIMEOUT_MS = 15_000;

export interface DatabaseOptions {
  /** SQL, oldest first. Once released, an entry never changes: add another. */
  readonly migrations: readonly string[];
  readonly allowExtension?: boolean;
}

/** Opens a database that several processes may share, or `:memory:`, and brings its tables up to date. */
export function openDatabase(path: string, options: DatabaseOptions): DatabaseSync {
  const { migrations, allowExtension = false } = options;
  return explainingErrors(path, () => {
    const db = connect(path, { allowExtension, timeout: BUSY_TIMEOUT_MS });
    try {
      const upToDate = pendingMigrations(db, path, migrations).length === 0;
      useWriteAheadLog(db);
      db.exec('PRAGMA secure_delete = ON');
      if (!upToDate) migrate(db, path, migrations);
      return db;
    } catch (error) {
      db.close();
      throw error;
    }
  });
}

/** `secure_delete` blanks deleted rows in the main file; this drops their copies in the write-ahead log. */
export function eraseDeleted(db: DatabaseSync): void {
  db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
}

/** A row that moved between pages leaves a copy which `secure_delete` misses. Only rewriting the file removes those. */
export function compact(db: DatabaseSync): void {
  db.exec('VACUUM');
  eraseDeleted(db);
}

/** When two processes switch a new file at once, SQLite fails one of them without waiting. */
function useWriteAheadLog(db: DatabaseSync): void {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      db.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

function migrate(db: DatabaseSync, path: string, migrations: readonly string[]): void {
  transaction(db, () => {
    // Asked again under the write lock, since another process may have got there first.
    for (const sql of pendingMigrations(db, path, migrations)) db.exec(sql);
    db.exec(`PRAGMA user_version = ${migrations.length}`);
  });
}

export function pendingMigrations(db: DatabaseSync, path: string, migrations: readonly string[]): string[] {
  const format = Number(db.prepare('PRAGMA user_version').get()?.user_version);
  if (format <= migrations.length) return migrations.slice(format);
  throw new PrecedentError(
    'conflict',
    `${path} was written by a newer Precedent (format ${format}; this one reads up to ${migrations.length}). Upgrade Precedent.`,
  );
}

import { rmSync, statSync } from 'node:fs';
import type { DatabaseSync } from 'node:sqlite';
import { hasCode } from '@precedent/contracts';
import {
  compact,
  eraseDeleted,
  explainingErrors,
  openDatabase,
  prepared,
  transaction,
} from '@precedent/sqlite';
import type { Store } from './store.js';

const MIGRATIONS = [
  `CREATE TABLE entries (key TEXT NOT NULL UNIQUE, expires_at INTEGER NOT NULL, value TEXT NOT NULL);
   CREATE INDEX entries_by_expiry ON entries (expires_at);`,
];

/** Calls block, so a write is dropped sooner than it would wait long for another process. */
const BUSY_TIMEOUT_MS = 500;

/** A file that processes share, opened on first use. Past `maxBytes`, what was written longest ago goes. */
export class SqliteStore implements Store {
  private open: { readonly db: DatabaseSync; readonly inode: number | undefined } | undefined;

  constructor(
    private readonly path: string,
    private readonly maxBytes: number,
  ) {}

  get(keys: readonly string[]): (string | undefined)[] {
    const rows = this.use((db) => {
      const select = prepared(db, 'SELECT value FROM entries WHERE key = ? AND expires_at > ?');
      return keys.map((key) => select.get(key, Date.now()));
    });
    return rows.map((row) => row && String(row.value));
  }

  set(entries: readonly (readonly [string, string])[], ttlMs: number): void {
    this.erasing((db) => {
      const now = Date.now();
      const remove = prepared(db, 'DELETE FROM entries WHERE key = ? OR expires_at <= ?');
      const insert = prepared(db, 'INSERT INTO entries VALUES (?, ?, ?)');
      let removed = 0;
      for (const [key, text] of entries) {
        removed += Number(remove.run(key, now).changes);
        insert.run(key, now + ttlMs, text);
      }
      return this.evict(db) || removed > 0;
    });
  }

  clear(prefix: string): void {
    this.use((db) => {
      const remove = prepared(db, 'DELETE FROM entries WHERE key >= ? AND key < ?');
      if (remove.run(prefix, `${prefix}\x7f`).changes > 0) compact(db);
    });
  }

  delete(key: string): void {
    this.erasing((db) => prepared(db, 'DELETE FROM entries WHERE key = ?').run(key).changes > 0);
  }

  close(): void {
    const db = this.open?.db;
    this.open = undefined;
    db?.close();
  }

  /** Frees a tenth more than it must, so that a full cache does not evict at every write. */
  private evict(db: DatabaseSync): boolean {
    const size = prepared(
      db,
      'SELECT (page_count - freelist_count) * page_size AS bytes FROM pragma_page_count, pragma_freelist_count, pragma_page_size',
    );
    const isOver = (bytes: number): boolean => Number(size.get()?.bytes) > bytes;
    if (!isOver(this.maxBytes)) return false;
    const dropOldest = prepared(db, 'DELETE FROM entries WHERE rowid = (SELECT min(rowid) FROM entries)');
    while (isOver(this.maxBytes * 0.9) && dropOldest.run().changes > 0);
    return true;
  }

  /** `write` says whether it deleted anything. */
  private erasing(write: (db: DatabaseSync) => boolean): void {
    this.use((db) => {
      if (transaction(db, () => write(db))) eraseDeleted(db);
    });
  }

  private use<T>(work: (db: DatabaseSync) => T): T {
    try {
      return explainingErrors(this.path, () => work(this.database()));
    } catch (error) {
      // That code means a damaged file. Nothing in it is missed, so the next call starts a new one.
      if (hasCode(error, 'internal')) {
        this.close();
        for (const suffix of ['', '-wal', '-shm']) rmSync(this.path + suffix, { force: true });
      }
      throw error;
    }
  }

  /** Follows the path, since the file may be deleted while it is open. */
  private database(): DatabaseSync {
    const inodeNow = (): number | undefined => statSync(this.path, { throwIfNoEntry: false })?.ino;
    const inode = inodeNow();
    if (this.open && this.open.inode === inode) return this.open.db;
    this.close();
    // The deleted file's log would otherwise be taken for the new one's.
    if (inode === undefined)
      for (const suffix of ['-wal', '-shm']) rmSync(this.path + suffix, { force: true });
    const db = openDatabase(this.path, { migrations: MIGRATIONS });
    this.open = { db, inode: inodeNow() };
    db.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA synchronous = NORMAL`);
    return db;
  }
}

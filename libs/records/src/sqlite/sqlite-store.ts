import type { DatabaseSync, SQLInputValue } from 'node:sqlite';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { eraseDeleted, explainingErrors, openDatabase, prepared, transaction } from '@precedent/sqlite';
import { z } from 'zod';
import type { Key } from '../records.js';
import type { Slot, Store, Stored } from '../store.js';

const MIGRATIONS = [
  // AUTOINCREMENT never reuses a revision, so a record that was deleted and written again counts as changed.
  `CREATE TABLE records (
     revision INTEGER PRIMARY KEY AUTOINCREMENT,
     kind TEXT NOT NULL, key TEXT NOT NULL, format INTEGER NOT NULL, json TEXT NOT NULL,
     UNIQUE (kind, key)
   ) STRICT`,
];

const PAGE_ROWS = 100;

const Row = z.object({ revision: z.int(), key: z.string(), format: z.int(), json: z.string() });
const Parts = z.array(z.string());

export class SqliteStore implements Store {
  private readonly db: DatabaseSync;

  constructor(private readonly path: string) {
    this.db = openDatabase(path, { migrations: MIGRATIONS });
  }

  read(kind: string, key: Key): Promise<Slot> {
    const [row] = this.select('kind = ? AND key = ?', kind, encodeKey(key));
    return Promise.resolve({
      stored: row,
      replace: (next) => Promise.resolve(this.replace(kind, encodeKey(key), row?.revision, next)),
    });
  }

  delete(kind: string, key: Key): Promise<void> {
    explainingErrors(this.path, () => {
      this.db.prepare('DELETE FROM records WHERE kind = ? AND key = ?').run(kind, encodeKey(key));
      eraseDeleted(this.db);
    });
    return Promise.resolve();
  }

  /** Reads a page at a time and keeps no cursor open, so the caller may write as it goes. */
  async *scan(kind: string, prefix: Key): AsyncIterable<Stored & { key: Key }> {
    let from = encodeKey(prefix);
    const end = afterAllWithin(from);
    for (;;) {
      const rows = this.select('kind = ? AND key >= ? AND key < ?', kind, from, end);
      yield* rows.map(({ key, format, json }) => ({ key: decodeKey(key), format, json }));
      const last = rows[PAGE_ROWS - 1];
      if (!last) return;
      from = justAfter(last.key);
      await yieldToOthers();
    }
  }

  close(): Promise<void> {
    this.db.close();
    return Promise.resolve();
  }

  private replace(kind: string, key: string, revision: number | undefined, next: Stored): boolean {
    return transaction(this.db, () => {
      const current = prepared(this.db, 'SELECT revision FROM records WHERE kind = ? AND key = ?').get(
        kind,
        key,
      );
      if (current?.revision !== revision) return false;
      prepared(this.db, 'REPLACE INTO records (kind, key, format, json) VALUES (?, ?, ?, ?)').run(
        kind,
        key,
        next.format,
        next.json,
      );
      return true;
    });
  }

  private select(where: string, ...values: SQLInputValue[]): z.infer<typeof Row>[] {
    const sql = `SELECT * FROM records WHERE ${where} ORDER BY key LIMIT ${PAGE_ROWS}`;
    return explainingErrors(this.path, () => prepared(this.db, sql).all(...values)).map((row) =>
      Row.parse(row),
    );
  }
}

// `['a', 'b']` is stored as `"a","b",`. All keys within a prefix start with its text, so they are one range
// of the index. What follows a part is nothing or `"`, which sorts between `!` and `#`.
const encodeKey = (key: Key): string => key.map((part) => `${JSON.stringify(part)},`).join('');
const decodeKey = (text: string): Key => Parts.parse(JSON.parse(`[${text.slice(0, -1)}]`));
const justAfter = (text: string): string => `${text}!`;
const afterAllWithin = (text: string): string => `${text}#`;

import type { DatabaseSync, SQLInputValue } from 'node:sqlite';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { compact, eraseDeleted, explainingErrors, prepared, transaction } from '@precedent/sqlite';
import { z } from 'zod';
import type { Key } from '../records.js';
import type { Slot, Store, Stored } from '../store.js';
import { afterAllWithin, decodeKey, encodeKey, justAfter, type RecordsFile } from './records-file.js';

const PAGE_ROWS = 100;

const Row = z.object({ revision: z.int(), key: z.string(), format: z.int(), json: z.string() });

export class SqliteStore implements Store {
  private readonly db: DatabaseSync;
  private readonly writeFailure: Error | undefined;

  constructor(
    private readonly path: string,
    file: RecordsFile,
  ) {
    this.db = file.db;
    this.writeFailure = file.writeFailure;
  }

  read(kind: string, key: Key): Promise<Slot> {
    const [row] = this.select('kind = ? AND key = ?', kind, encodeKey(key));
    return Promise.resolve({
      stored: row,
      replace: (next) => Promise.resolve(this.replace(kind, encodeKey(key), row?.revision, next)),
    });
  }

  delete(kind: string, key: Key): Promise<void> {
    if (this.writeFailure) throw this.writeFailure;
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

  compact(): Promise<void> {
    if (this.writeFailure) throw this.writeFailure;
    explainingErrors(this.path, () => {
      compact(this.db);
    });
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.db.close();
    return Promise.resolve();
  }

  private replace(kind: string, key: string, revision: number | undefined, next: Stored): boolean {
    if (this.writeFailure) throw this.writeFailure;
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

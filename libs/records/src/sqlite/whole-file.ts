import type { DatabaseSync } from 'node:sqlite';
import { eraseDeleted, explainingErrors, isUnwritable, transaction } from '@precedent/sqlite';
import { z } from 'zod';
import type { Key } from '../records.js';
import type { RawRecord, WholeStore } from '../whole-store.js';
import { decodeKey, encodeKey } from './records-file.js';

const Row = z.object({ kind: z.string(), key: z.string(), format: z.int(), json: z.string() });
const COLUMNS = 'kind, key, format, json';
const OTHER_KINDS = 'kind NOT IN (SELECT value FROM json_each(?))';

/**
 * Records pass through a temporary table, which SQLite keeps in a file with no name. So the real table is read
 * or written in one short step, and a server beside it does not wait for a slow disk or pipe.
 */
export class WholeFile implements WholeStore {
  constructor(
    private readonly path: string,
    private readonly db: DatabaseSync,
  ) {}

  isHalfRestored(): Promise<boolean> {
    return Promise.resolve(false);
  }

  kinds(): Promise<string[]> {
    const rows = this.explained(() =>
      this.db.prepare('SELECT DISTINCT kind FROM records ORDER BY kind').all(),
    );
    return Promise.resolve(rows.map(({ kind }) => String(kind)));
  }

  keys(kind: string): Promise<Key[]> {
    const rows = this.explained(() => this.db.prepare('SELECT key FROM records WHERE kind = ?').all(kind));
    return Promise.resolve(rows.map(({ key }) => decodeKey(String(key))));
  }

  // eslint-disable-next-line @typescript-eslint/require-await -- SQLite blocks, and the other store does not.
  async *dump(except: readonly string[]): AsyncIterable<RawRecord> {
    for (const found of this.snapshot(JSON.stringify(except))) {
      const row = Row.parse(found);
      yield { ...row, key: decodeKey(row.key) };
    }
  }

  async replace(records: AsyncIterable<RawRecord>, keep: readonly string[]): Promise<void> {
    const stage = this.explained(() => {
      this.emptyStage();
      return this.db.prepare('INSERT INTO stage VALUES (?, ?, ?, ?)');
    });
    for await (const { kind, key, format, json } of records)
      this.explained(() => stage.run(kind, encodeKey(key), format, json));
    transaction(this.db, () => {
      this.db.prepare(`DELETE FROM records WHERE ${OTHER_KINDS}`).run(JSON.stringify(keep));
      this.db.exec(`REPLACE INTO records (${COLUMNS}) SELECT ${COLUMNS} FROM stage`);
    });
    eraseDeleted(this.db);
  }

  /** A delete leaves nothing here: its pages are blanked and used again. */
  compact(): Promise<number> {
    return Promise.resolve(0);
  }

  close(): Promise<void> {
    this.db.close();
    return Promise.resolve();
  }

  private snapshot(except: string): Iterable<unknown> {
    const select = `SELECT ${COLUMNS} FROM records WHERE ${OTHER_KINDS} ORDER BY kind, key`;
    try {
      this.explained(() => {
        this.emptyStage();
        this.db.prepare(`INSERT INTO stage ${select}`).run(except);
      });
      return this.db.prepare('SELECT * FROM stage').iterate();
    } catch (error) {
      if (!isUnwritable(error)) throw error;
      // TMPDIR is often on the same full disk. One query is of one moment too, but a server's deletes wait for it.
      return this.db.prepare(select).iterate(except);
    }
  }

  private emptyStage(): void {
    this.db.exec(`DROP TABLE IF EXISTS temp.stage; CREATE TEMP TABLE stage (${COLUMNS})`);
  }

  private explained<T>(work: () => T): T {
    return explainingErrors(`${this.path}, or its copy in TMPDIR,`, work);
  }
}

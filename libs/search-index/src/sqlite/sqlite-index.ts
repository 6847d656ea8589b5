import type { DatabaseSync } from 'node:sqlite';
import { transaction } from '@precedent/sqlite';
import { z } from 'zod';
import {
  SearchIndex,
  type Embedding,
  type Entry,
  type EntrySummary,
  type Hit,
  type ScopeState,
} from '../search-index.js';
import { queryTermsOf, termsOf } from '../terms.js';
import { IndexFile } from './index-file.js';

const textOrNull = z
  .string()
  .nullable()
  .transform((value) => value ?? undefined);

const KeyRow = z.object({ key: z.int() });
const RemovedRow = KeyRow.extend({ dimensions: z.int().nullable() });
const StateRow = z.object({ size: z.int(), stamp: textOrNull });
const SummaryRows = z.array(z.object({ id: z.string(), fingerprint: z.string(), model: textOrNull }));
const HitRows = z.array(z.object({ id: z.string(), score: z.number() }));

/** One table for each scope, so that one team's vocabulary has no weight in another's ranking. */
const termsTable = (scope: bigint): string => `terms_${scope}`;
/** A vec0 table holds vectors of one length. */
const vectorsTable = (dimensions: number): string => `vectors_${dimensions}`;

/** The embedded index: sqlite-vec and FTS5 in a folder that several processes may share. Opens on first use. */
export class SqliteIndex extends SearchIndex {
  private readonly file: IndexFile;

  constructor(dir: string) {
    super();
    this.file = new IndexFile(dir);
  }

  upsert(scope: string, entries: readonly Entry[]): Promise<void> {
    return this.write(scope, null, (db, key) => {
      for (const entry of entries) {
        removeEntry(db, key, entry.id);
        insertEntry(db, key, entry);
      }
    });
  }

  remove(scope: string, ids: readonly string[]): Promise<void> {
    return this.write(scope, null, (db, key) => {
      for (const id of ids) removeEntry(db, key, id);
    });
  }

  summarise(scope: string, ids?: readonly string[]): Promise<EntrySummary[]> {
    return this.read(scope, [], (db, key) => {
      const select = 'SELECT id, fingerprint, model FROM entries WHERE scope = ?';
      return SummaryRows.parse(
        ids
          ? db.prepare(`${select} AND id IN (SELECT value FROM json_each(?))`).all(key, JSON.stringify(ids))
          : db.prepare(select).all(key),
      );
    });
  }

  searchDense(scope: string, { model, vector }: Embedding, limit: number): Promise<Hit[]> {
    return this.read(scope, [], (db, key) => {
      const table = vectorsTable(vector.length);
      if (!db.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?').get(table)) return [];
      const search = db.prepare(`
        WITH nearest AS MATERIALIZED (
          SELECT rowid, distance FROM ${table} WHERE vector MATCH ? AND k = ? AND scope = ? AND model = ?
        )
        SELECT id, 1 - distance AS score FROM nearest JOIN entries ON key = nearest.rowid
        WHERE distance IS NOT NULL ORDER BY distance, id`);
      return HitRows.parse(search.all(bytesOf(vector), BigInt(limit), key, model));
    });
  }

  searchKeywords(scope: string, text: string, limit: number): Promise<Hit[]> {
    return this.read(scope, [], (db, key) => {
      // A term holds no quote, and in quotes even NEAR and OR are words.
      const anyTerm = queryTermsOf(text)
        .map((term) => `"${term}"`)
        .join(' OR ');
      if (!anyTerm) return [];
      const table = termsTable(key);
      const search = db.prepare(`
        SELECT id, -bm25(${table}) AS score FROM ${table} JOIN entries ON key = ${table}.rowid
        WHERE ${table} MATCH ? ORDER BY score DESC, id LIMIT ?`);
      return HitRows.parse(search.all(anyTerm, BigInt(limit)));
    });
  }

  stamp(scope: string, stamp: string): Promise<void> {
    return this.write(scope, stamp);
  }

  state(scope: string): Promise<ScopeState> {
    return this.read<ScopeState>(scope, { size: 0, stamp: undefined }, (db, key) => {
      const select = db.prepare(
        'SELECT stamp, (SELECT count(*) FROM entries WHERE scope = scopes.key) AS size FROM scopes WHERE key = ?',
      );
      return StateRow.parse(select.get(key));
    });
  }

  close(): Promise<void> {
    return Promise.try(() => {
      this.file.close();
    });
  }

  private read<T>(scope: string, ifUnknown: T, work: (db: DatabaseSync, scopeKey: bigint) => T): Promise<T> {
    return this.use((db) => {
      const key = findScope(db, scope);
      return key === undefined ? ifUnknown : work(db, key);
    });
  }

  private write(
    scope: string,
    stamp: string | null,
    work?: (db: DatabaseSync, scopeKey: bigint) => void,
  ): Promise<void> {
    return this.use((db) => {
      transaction(db, () => {
        const key = findScope(db, scope) ?? createScope(db, scope);
        work?.(db, key);
        db.prepare('UPDATE scopes SET stamp = ? WHERE key = ?').run(stamp, key);
      });
    });
  }

  private use<T>(work: (db: DatabaseSync) => T): Promise<T> {
    return Promise.try(() => this.file.use(work));
  }
}

function findScope(db: DatabaseSync, name: string): bigint | undefined {
  const row = db.prepare('SELECT key FROM scopes WHERE name = ?').get(name);
  return row && BigInt(KeyRow.parse(row).key);
}

function createScope(db: DatabaseSync, name: string): bigint {
  const key = BigInt(db.prepare('INSERT INTO scopes (name) VALUES (?)').run(name).lastInsertRowid);
  // Terms arrive already split, and the ascii tokenizer leaves every other script as it is.
  db.exec(`
    CREATE VIRTUAL TABLE ${termsTable(key)}
    USING fts5(terms, content = '', contentless_delete = 1, tokenize = 'ascii')`);
  return key;
}

function insertEntry(db: DatabaseSync, scope: bigint, { id, fingerprint, text, embedding }: Entry): void {
  const { lastInsertRowid } = db
    .prepare('INSERT INTO entries (scope, id, fingerprint, model, dimensions) VALUES (?, ?, ?, ?, ?)')
    .run(scope, id, fingerprint, embedding?.model ?? null, embedding?.vector.length ?? null);
  const key = BigInt(lastInsertRowid);
  db.prepare(`INSERT INTO ${termsTable(scope)} (rowid, terms) VALUES (?, ?)`).run(
    key,
    termsOf(text).join(' '),
  );
  if (!embedding) return;

  const { model, vector } = embedding;
  const table = vectorsTable(vector.length);
  // Each scope takes a whole chunk at once, and the default of 1,024 vectors is large for a small team.
  db.exec(`
    CREATE VIRTUAL TABLE IF NOT EXISTS ${table} USING vec0(
      scope INTEGER PARTITION KEY, model TEXT PARTITION KEY,
      vector FLOAT[${vector.length}] distance_metric=cosine, chunk_size=256)`);
  const insert = db.prepare(`INSERT INTO ${table} (rowid, scope, model, vector) VALUES (?, ?, ?, ?)`);
  insert.run(key, scope, model, bytesOf(vector));
}

function removeEntry(db: DatabaseSync, scope: bigint, id: string): void {
  const row = db
    .prepare('DELETE FROM entries WHERE scope = ? AND id = ? RETURNING key, dimensions')
    .get(scope, id);
  if (!row) return;
  const { key, dimensions } = RemovedRow.parse(row);
  db.prepare(`DELETE FROM ${termsTable(scope)} WHERE rowid = ?`).run(BigInt(key));
  if (dimensions) db.prepare(`DELETE FROM ${vectorsTable(dimensions)} WHERE rowid = ?`).run(BigInt(key));
}

function bytesOf(vector: Float32Array): Uint8Array {
  return new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength);
}

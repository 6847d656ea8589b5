import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { explainingErrors, openDatabase } from '@precedent/sqlite';
import { load as loadVectorSearch } from 'sqlite-vec';
import { IndexLost } from '../search-index.js';

/** A change of schema takes a new format, and so a new file: an index is rebuilt, never migrated. */
const FORMAT = 3;
const FILE_NAME = /^v(\d+)-(\d+)\.sqlite/;

// Vectors lie in plain tables: vec0 reads every chunk whatever the filter, and scans no faster.
const SCHEMA = `
  CREATE TABLE scopes (
    key INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    stamp TEXT,
    size INTEGER NOT NULL DEFAULT 0,
    version TEXT NOT NULL DEFAULT ''
  ) STRICT;
  CREATE TABLE entries (
    key INTEGER PRIMARY KEY,
    scope INTEGER NOT NULL,
    id TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    model TEXT,
    UNIQUE (scope, id)
  ) STRICT;
  CREATE INDEX entries_by_model ON entries (scope, model);
  CREATE TABLE tags (
    scope INTEGER NOT NULL, tag TEXT NOT NULL, entry INTEGER NOT NULL, PRIMARY KEY (scope, tag, entry)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX tags_by_entry ON tags (entry);
  CREATE TABLE text_vectors (entry INTEGER PRIMARY KEY, vector BLOB NOT NULL) STRICT;
  CREATE TABLE path_vectors (entry INTEGER PRIMARY KEY, vector BLOB NOT NULL) STRICT;`;

/** ERROR, CORRUPT, CONSTRAINT and NOTADB. sqlite-vec reports a damaged vector as a plain ERROR. */
const DAMAGE_CODES = new Set([1, 11, 19, 26]);

/**
 * The database behind the index. A damaged file is left for one with the next number, never replaced in
 * place: processes that find the damage together then meet in one new file, and none deletes another's work.
 */
export class IndexFile {
  private db: DatabaseSync | undefined;
  private generation = 1;

  constructor(private readonly dir: string) {}

  use<T>(work: (db: DatabaseSync) => T): T {
    try {
      return explainingErrors(this.dir, () => work((this.db ??= this.open())));
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.close();
      this.generation += 1;
      throw new IndexLost(`The search index in ${this.dir} was damaged, and has been emptied.`, {
        cause: error,
      });
    }
  }

  close(): void {
    this.db?.close();
    this.db = undefined;
  }

  private open(): DatabaseSync {
    mkdirSync(this.dir, { recursive: true, mode: 0o700 });
    const files = readdirSync(this.dir).flatMap((name) => {
      const [, format, generation] = FILE_NAME.exec(name) ?? [];
      // A file of an older format is older than any of ours, and must go: it may hold what was since forgotten.
      const age = Number(format) < FORMAT ? 0 : Number(generation);
      return Number(format) <= FORMAT ? [{ name, generation: age }] : [];
    });
    this.generation = Math.max(this.generation, ...files.map(({ generation }) => generation));

    const path = join(this.dir, `v${FORMAT}-${this.generation}.sqlite`);
    const db = openDatabase(path, { migrations: [SCHEMA], allowExtension: true });
    loadVectorSearch(db);
    db.enableLoadExtension(false);
    db.exec('PRAGMA cache_size = -65536');

    for (const { name, generation } of files) {
      if (generation < this.generation) rmSync(join(this.dir, name), { force: true });
    }
    return db;
  }
}

function isDamage(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  if ('errcode' in error && typeof error.errcode === 'number') return DAMAGE_CODES.has(error.errcode & 0xff);
  return 'cause' in error && isDamage(error.cause);
}

import type { DatabaseSync } from 'node:sqlite';
import { compact, eraseDeleted, transaction } from '@precedent/sqlite';
import { z } from 'zod';
import {
  SearchIndex,
  type Entry,
  type EntrySummary,
  type Hit,
  type ScopeState,
  type Search,
  type Selection,
  type Vectors,
} from '../search-index.js';
import { IndexFile } from './index-file.js';
import { readVectors, runSearch } from './reads.js';
import { TermCounts } from './term-counts.js';
import { VectorCache } from './vector-cache.js';
import { createScope, findScope, removeEntries, upsertEntries } from './writes.js';

const textOrNull = z
  .string()
  .nullable()
  .transform((value) => value ?? undefined);

const StateRow = z.object({ size: z.int(), stamp: textOrNull });
const SummaryRows = z.array(z.object({ id: z.string(), fingerprint: z.string(), model: textOrNull }));

/** The embedded index: sqlite-vec and FTS5 in a folder that several processes may share. Opens on first use. */
export class SqliteIndex extends SearchIndex {
  private readonly file: IndexFile;
  private readonly cache = new VectorCache();
  private readonly counts = new TermCounts();

  constructor(dir: string) {
    super();
    this.file = new IndexFile(dir);
  }

  upsert(scope: string, entries: readonly Entry[]): Promise<void> {
    return this.write(scope, null, (db, key) => {
      upsertEntries(db, key, entries);
    });
  }

  async remove(scope: string, ids: readonly string[]): Promise<void> {
    await this.write(scope, null, (db, key) => {
      removeEntries(db, key, ids);
    });
    this.cache.clear();
    this.counts.clear();
    await this.use(eraseDeleted);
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

  search(scope: string, searches: readonly Search[]): Promise<Hit[][]> {
    const nothing = searches.map((): Hit[] => []);
    return this.read(scope, nothing, (db, key) =>
      searches.map((search) => runSearch(db, key, search, this.cache, this.counts)),
    );
  }

  vectors(scope: string, model: string, selection: Selection): Promise<Map<string, Vectors>> {
    return this.read(scope, new Map<string, Vectors>(), (db, key) => readVectors(db, key, model, selection));
  }

  stamp(scope: string, stamp: string): Promise<void> {
    return this.write(scope, stamp);
  }

  state(scope: string): Promise<ScopeState> {
    return this.read<ScopeState>(scope, { size: 0, stamp: undefined }, (db, key) => {
      const select = db.prepare('SELECT stamp, size FROM scopes WHERE key = ?');
      return StateRow.parse(select.get(key));
    });
  }

  compact(): Promise<void> {
    return this.use(compact);
  }

  close(): Promise<void> {
    return Promise.try(() => {
      this.cache.clear();
      this.file.close();
    });
  }

  private read<T>(scope: string, ifUnknown: T, work: (db: DatabaseSync, scopeKey: bigint) => T): Promise<T> {
    return this.use((db) => {
      // One snapshot for all its statements, whatever other processes write meanwhile.
      db.exec('BEGIN');
      try {
        const key = findScope(db, scope);
        return key === undefined ? ifUnknown : work(db, key);
      } finally {
        if (db.isTransaction) db.exec('ROLLBACK');
      }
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

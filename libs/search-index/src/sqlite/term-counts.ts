import type { DatabaseSync } from 'node:sqlite';
import { prepared } from '@precedent/sqlite';
import { z } from 'zod';
import { versionOf, vocabularyTable } from './tables.js';

const MAX_TERMS = 50_000;

const TermRows = z.array(z.object({ term: z.string(), doc: z.int() }));

/** How many entries hold a term. FTS5 counts them one by one, and the commonest terms come up in every search. */
export class TermCounts {
  private readonly counts = new Map<string, number>();
  private version = '';

  /** Rarest first, without those that no entry holds. */
  of(db: DatabaseSync, scope: bigint, terms: readonly string[]): { term: string; count: number }[] {
    const version = versionOf(db, scope);
    if (this.version !== `${scope} ${version}` || this.counts.size > MAX_TERMS) this.clear();
    this.version = `${scope} ${version}`;

    const unknown = terms.filter((term) => !this.counts.has(term));
    const sql = `SELECT term, doc FROM ${vocabularyTable(scope)} WHERE term IN (SELECT value FROM json_each(?))`;
    const rows = unknown.length > 0 ? TermRows.parse(prepared(db, sql).all(JSON.stringify(unknown))) : [];
    for (const term of unknown) this.counts.set(term, 0);
    for (const { term, doc } of rows) this.counts.set(term, doc);
    return [...new Set(terms)]
      .map((term) => ({ term, count: this.counts.get(term) ?? 0 }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => a.count - b.count || (a.term < b.term ? -1 : 1));
  }

  clear(): void {
    this.counts.clear();
  }
}

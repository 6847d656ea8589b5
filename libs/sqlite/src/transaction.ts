import type { DatabaseSync } from 'node:sqlite';
import { explainingErrors } from './errors.js';

// Taking the write lock first makes a second writer wait; upgrading a read lock would fail at once.
const OUTER = { begin: 'BEGIN IMMEDIATE', commit: 'COMMIT', undo: 'ROLLBACK' };
const NESTED = { begin: 'SAVEPOINT work', commit: 'RELEASE work', undo: 'ROLLBACK TO work; RELEASE work' };

/** Keeps all that `work` writes, or none of it if `work` throws. It may nest, and must not be async. */
export function transaction<T>(db: DatabaseSync, work: () => T): T {
  return explainingErrors(db.location() ?? ':memory:', () => {
    const { begin, commit, undo } = db.isTransaction ? NESTED : OUTER;
    db.exec(begin);
    try {
      const result = work();
      db.exec(commit);
      return result;
    } catch (error) {
      // After some failures, such as a full disk, SQLite has already rolled back.
      if (db.isTransaction) db.exec(undo);
      throw error;
    }
  });
}

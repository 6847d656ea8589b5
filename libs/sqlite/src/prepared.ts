import type { DatabaseSync, StatementSync } from 'node:sqlite';

const MAX_STATEMENTS = 200;
const statements = new WeakMap<DatabaseSync, Map<string, StatementSync>>();

/** As `db.prepare`, but once: a small query takes longer to prepare than to run. Not for `iterate`, which may nest. */
export function prepared(db: DatabaseSync, sql: string): StatementSync {
  const known = statements.get(db) ?? new Map<string, StatementSync>();
  if (known.size > MAX_STATEMENTS) known.clear();
  const statement = known.get(sql) ?? db.prepare(sql);
  statements.set(db, known.set(sql, statement));
  return statement;
}

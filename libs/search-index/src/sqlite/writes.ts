import { randomUUID } from 'node:crypto';
import type { DatabaseSync } from 'node:sqlite';
import { prepared } from '@precedent/sqlite';
import { z } from 'zod';
import type { Entry } from '../search-index.js';
import { bytesOf, termsTable, VECTOR_NAMES, vectorsTable, vocabularyTable } from './tables.js';

const KeyRow = z.object({ key: z.int() });

export function findScope(db: DatabaseSync, name: string): bigint | undefined {
  const row = prepared(db, 'SELECT key FROM scopes WHERE name = ?').get(name);
  return row && BigInt(KeyRow.parse(row).key);
}

export function createScope(db: DatabaseSync, name: string): bigint {
  const key = BigInt(db.prepare('INSERT INTO scopes (name) VALUES (?)').run(name).lastInsertRowid);
  const table = termsTable(key);
  // Terms arrive already split, and the ascii tokenizer leaves every other script as it is.
  // The table keeps its content, since a contentless one only marks a deleted row's terms and cannot erase them.
  db.exec(`
    CREATE VIRTUAL TABLE ${table} USING fts5(terms, tokenize = 'ascii');
    CREATE VIRTUAL TABLE ${vocabularyTable(key)} USING fts5vocab(${table}, row);
    INSERT INTO ${table} (${table}, rank) VALUES ('secure-delete', 1)`);
  return key;
}

export function upsertEntries(db: DatabaseSync, scope: bigint, entries: readonly Entry[]): void {
  // Erasing terms is slow, and most upserts only add vectors to an entry whose terms stay as they are.
  const sameTerms = db.prepare(`SELECT 1 FROM ${termsTable(scope)} WHERE rowid = ? AND terms = ?`);
  const putTerms = db.prepare(`INSERT OR REPLACE INTO ${termsTable(scope)} (rowid, terms) VALUES (?, ?)`);
  const putEntry = db.prepare(`
    INSERT INTO entries (scope, id, fingerprint, model) VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET fingerprint = excluded.fingerprint, model = excluded.model RETURNING key`);
  const putTag = db.prepare('INSERT OR IGNORE INTO tags (scope, tag, entry) VALUES (?, ?, ?)');
  const putVectors = VECTOR_NAMES.map((name) => ({
    name,
    put: db.prepare(`INSERT INTO ${vectorsTable(name)} (entry, vector) VALUES (?, ?)`),
  }));
  const strip = stripper(db);

  for (const { id, fingerprint, terms, tags, embedding } of entries) {
    const key = BigInt(KeyRow.parse(putEntry.get(scope, id, fingerprint, embedding?.model ?? null)).key);
    const text = terms.join(' ');
    if (!sameTerms.get(key, text)) putTerms.run(key, text);
    strip(key);
    for (const tag of tags) putTag.run(scope, tag, key);
    for (const { name, put } of putVectors) {
      const vector = embedding?.vectors[name];
      if (vector) put.run(key, bytesOf(vector));
    }
  }
  noteChange(db, scope);
}

export function removeEntries(db: DatabaseSync, scope: bigint, ids: readonly string[]): void {
  const removeEntry = db.prepare('DELETE FROM entries WHERE scope = ? AND id = ? RETURNING key');
  const removeTerms = db.prepare(`DELETE FROM ${termsTable(scope)} WHERE rowid = ?`);
  const strip = stripper(db);
  for (const id of ids) {
    const row = removeEntry.get(scope, id);
    if (!row) continue;
    const key = BigInt(KeyRow.parse(row).key);
    removeTerms.run(key);
    strip(key);
  }
  noteChange(db, scope);
}

function noteChange(db: DatabaseSync, scope: bigint): void {
  const update =
    'UPDATE scopes SET version = ?, size = (SELECT count(*) FROM entries WHERE scope = scopes.key) WHERE key = ?';
  db.prepare(update).run(randomUUID(), scope);
}

/** Takes an entry's tags and vectors away. */
function stripper(db: DatabaseSync): (entry: bigint) => void {
  const tables = ['tags', ...VECTOR_NAMES.map(vectorsTable)];
  const deletes = tables.map((table) => db.prepare(`DELETE FROM ${table} WHERE entry = ?`));
  return (entry) => {
    for (const statement of deletes) statement.run(entry);
  };
}

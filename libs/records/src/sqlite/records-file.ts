import type { DatabaseSync } from 'node:sqlite';
import { isUnwritable, openDatabase, openToRead } from '@precedent/sqlite';
import { z } from 'zod';
import { DATA_FORMAT } from '../data-format.js';
import type { Key } from '../records.js';

/** The SQL that takes the file to each data format. A format that changes only values has none. */
const MIGRATIONS = [
  // AUTOINCREMENT never reuses a revision, so a record that was deleted and written again counts as changed.
  `CREATE TABLE records (
     revision INTEGER PRIMARY KEY AUTOINCREMENT,
     kind TEXT NOT NULL, key TEXT NOT NULL, format INTEGER NOT NULL, json TEXT NOT NULL,
     UNIQUE (kind, key)
   ) STRICT`,
];

const Parts = z.array(z.string());

const migrations = Array.from({ length: DATA_FORMAT }, (_, at) => MIGRATIONS[at] ?? '');

export interface RecordsFile {
  readonly db: DatabaseSync;
  /** Set where the file is open only for reading: why, as the error to throw at a write. */
  readonly writeFailure?: Error;
}

export function openRecordsFile(path: string): DatabaseSync {
  return openDatabase(path, { migrations });
}

/** A full or failing disk is when a person most needs to get the records out. */
export function openRecordsAtLeastToRead(path: string): RecordsFile {
  try {
    return { db: openRecordsFile(path) };
  } catch (error) {
    const db = isUnwritable(error) && openToRead(path, migrations);
    if (db && error instanceof Error) return { db, writeFailure: error };
    throw error;
  }
}

// `['a', 'b']` is stored as `"a","b",`. All keys within a prefix start with its text, so they are one range
// of the index. What follows a part is nothing or `"`, which sorts between `!` and `#`.
export const encodeKey = (key: Key): string => key.map((part) => `${JSON.stringify(part)},`).join('');
export const decodeKey = (text: string): Key => Parts.parse(JSON.parse(`[${text.slice(0, -1)}]`));
export const justAfter = (text: string): string => `${text}!`;
export const afterAllWithin = (text: string): string => `${text}#`;

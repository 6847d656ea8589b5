import type { DatabaseSync } from 'node:sqlite';
import { openDatabase } from '@precedent/sqlite';
import { z } from 'zod';

const MIGRATIONS = [
  `CREATE TABLE events (
     seq INTEGER PRIMARY KEY AUTOINCREMENT,
     subject TEXT NOT NULL, id TEXT NOT NULL, headers TEXT NOT NULL, body BLOB NOT NULL,
     stored_at INTEGER NOT NULL
   ) STRICT;
   CREATE INDEX events_by_id ON events (id);
   CREATE INDEX events_by_age ON events (stored_at);
   CREATE TABLE consumers (
     id INTEGER PRIMARY KEY, service TEXT NOT NULL, subject TEXT NOT NULL, UNIQUE (subject, service)
   ) STRICT;
   -- A row for each event that a consumer has yet to handle. While it is being handled, due_at is null.
   CREATE TABLE deliveries (
     seq INTEGER NOT NULL REFERENCES events, consumer INTEGER NOT NULL REFERENCES consumers,
     attempts INTEGER NOT NULL DEFAULT 0, due_at INTEGER DEFAULT 0,
     PRIMARY KEY (seq, consumer)
   ) STRICT, WITHOUT ROWID;
   CREATE INDEX deliveries_by_turn ON deliveries (consumer, due_at, seq);
   CREATE TABLE dead_letters (letter TEXT NOT NULL, stored_at INTEGER NOT NULL) STRICT;`,
  // A letter gets an id, and names its event so that it can be replayed.
  `ALTER TABLE dead_letters ADD COLUMN seq INTEGER REFERENCES events;
   UPDATE dead_letters SET
     letter = json_set(letter, '$.id', lower(hex(randomblob(8)))),
     seq = (SELECT min(seq) FROM events
            WHERE subject = letter ->> 'subject' AND body = CAST(letter ->> 'payload' AS BLOB));
   CREATE INDEX dead_letters_by_event ON dead_letters (seq);`,
  // Repositories take turns.
  `ALTER TABLE events ADD COLUMN turn TEXT NOT NULL DEFAULT 'nobody';
   ALTER TABLE deliveries ADD COLUMN turn TEXT NOT NULL DEFAULT 'nobody';
   CREATE INDEX deliveries_in_rotation ON deliveries (consumer, turn, due_at, seq);`,
  // Workflow takes over all that gateway and memory consumed.
  `UPDATE consumers SET service = 'workflow' WHERE service IN ('gateway', 'memory');
   UPDATE dead_letters SET letter = json_set(letter, '$.service', 'workflow')
     WHERE letter ->> 'service' IN ('gateway', 'memory');`,
];

export const fromJson = z.string().transform((text): unknown => JSON.parse(text));

export function openQueueFile(path: string): DatabaseSync {
  return openDatabase(path, { migrations: MIGRATIONS });
}

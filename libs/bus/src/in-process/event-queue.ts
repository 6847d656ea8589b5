import type { DatabaseSync } from 'node:sqlite';
import { openDatabase, transaction } from '@precedent/sqlite';
import { z } from 'zod';
import { DeadLetter } from '../dead-letter.js';
import { EVENTS, type Message, type Outcome } from '../transport.js';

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
];

const fromJson = z.string().transform((text): unknown => JSON.parse(text));

const DueRow = z.object({
  seq: z.int(),
  attempts: z.int(),
  headers: fromJson.pipe(z.record(z.string(), z.string())),
  body: z.custom<Uint8Array>((value) => ArrayBuffer.isView(value)),
});

export interface Delivery {
  readonly consumer: number;
  readonly seq: number;
  readonly attempt: number;
  readonly message: Message;
}

/** Events in SQLite, and which service has yet to handle which. One process owns the file. */
export class EventQueue {
  private readonly db: DatabaseSync;

  constructor(path: string) {
    this.db = openDatabase(path, { migrations: MIGRATIONS });
    // What the last owner was handling when it stopped is due again.
    transaction(this.db, () =>
      this.db.prepare('UPDATE deliveries SET due_at = 0 WHERE due_at IS NULL').run(),
    );
  }

  add(subject: string, { headers, body }: Message, id: string): void {
    const now = Date.now();
    transaction(this.db, () => {
      this.dropStoredBefore(now - EVENTS.retentionMs);
      const recent = this.db.prepare('SELECT 1 FROM events WHERE id = ? AND stored_at > ?');
      if (recent.get(id, now - EVENTS.duplicateWindowMs)) return;
      const { lastInsertRowid: seq } = this.db
        .prepare('INSERT INTO events (subject, id, headers, body, stored_at) VALUES (?, ?, ?, ?, ?)')
        .run(subject, id, JSON.stringify(headers), body, now);
      this.db
        .prepare('INSERT INTO deliveries (seq, consumer) SELECT ?, id FROM consumers WHERE subject = ?')
        .run(seq, subject);
    });
  }

  /** Gives the consumer's number. A new one is owed every event of its subject that is still kept. */
  register(service: string, subject: string): number {
    return transaction(this.db, () => {
      const known = this.db
        .prepare('SELECT id FROM consumers WHERE service = ? AND subject = ?')
        .get(service, subject);
      if (known) return Number(known.id);
      const { lastInsertRowid: id } = this.db
        .prepare('INSERT INTO consumers (service, subject) VALUES (?, ?)')
        .run(service, subject);
      this.db
        .prepare('INSERT INTO deliveries (seq, consumer) SELECT seq, ? FROM events WHERE subject = ?')
        .run(id, subject);
      return Number(id);
    });
  }

  /** Counts the attempt before it is made, so that an event that crashes the process cannot do so for ever. */
  claim(consumer: number): Delivery | undefined {
    return transaction(this.db, () => {
      const row = this.db
        .prepare(
          `SELECT seq, attempts, headers, body FROM deliveries JOIN events USING (seq)
           WHERE consumer = ? AND due_at <= ? ORDER BY due_at, seq LIMIT 1`,
        )
        .get(consumer, Date.now());
      if (!row) return undefined;
      const { seq, attempts, ...message } = DueRow.parse(row);
      this.db
        .prepare(
          'UPDATE deliveries SET attempts = attempts + 1, due_at = NULL WHERE seq = ? AND consumer = ?',
        )
        .run(seq, consumer);
      return { consumer, seq, attempt: attempts + 1, message };
    });
  }

  settle({ seq, consumer }: Delivery, outcome: Outcome): void {
    transaction(this.db, () => {
      if (outcome.kind === 'retry') {
        this.db
          .prepare('UPDATE deliveries SET due_at = ? WHERE seq = ? AND consumer = ?')
          .run(Date.now() + outcome.delayMs, seq, consumer);
        return;
      }
      this.db.prepare('DELETE FROM deliveries WHERE seq = ? AND consumer = ?').run(seq, consumer);
      if (outcome.kind === 'abandoned') {
        this.db
          .prepare('INSERT INTO dead_letters VALUES (?, ?)')
          .run(JSON.stringify(outcome.letter), Date.now());
      }
    });
  }

  nextDueAt(consumer: number): number | undefined {
    const row = this.db.prepare('SELECT min(due_at) AS at FROM deliveries WHERE consumer = ?').get(consumer);
    return typeof row?.at === 'number' ? row.at : undefined;
  }

  deadLetters(): DeadLetter[] {
    const rows = this.db.prepare('SELECT letter FROM dead_letters ORDER BY rowid').all();
    return rows.map(({ letter }) => fromJson.pipe(DeadLetter).parse(letter));
  }

  close(): void {
    this.db.close();
  }

  private dropStoredBefore(time: number): void {
    this.db
      .prepare('DELETE FROM events WHERE stored_at < ? AND seq NOT IN (SELECT seq FROM deliveries)')
      .run(time);
    this.db.prepare('DELETE FROM dead_letters WHERE stored_at < ?').run(time);
  }
}

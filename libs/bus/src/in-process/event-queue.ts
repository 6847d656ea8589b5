import type { DatabaseSync } from 'node:sqlite';
import { transaction } from '@precedent/sqlite';
import { z } from 'zod';
import type { Depth } from '../bus.js';
import { turnOf } from '../messages/turns.js';
import { EVENTS, type Message, type Outcome } from '../transport.js';
import { DeadLetterTable } from './dead-letter-table.js';
import { fromJson, openQueueFile } from './queue-file.js';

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
  readonly letters: DeadLetterTable;
  private readonly db: DatabaseSync;
  /** Whose turn it was last, by consumer. */
  private readonly lastTurns = new Map<number, string>();

  constructor(path: string) {
    this.db = openQueueFile(path);
    this.letters = new DeadLetterTable(this.db);
    // What the last owner was handling when it stopped is due again.
    transaction(this.db, () =>
      this.db.prepare('UPDATE deliveries SET due_at = 0 WHERE due_at IS NULL').run(),
    );
  }

  add(subject: string, message: Message, id: string): void {
    const turn = turnOf(message);
    const now = Date.now();
    transaction(this.db, () => {
      this.dropStoredBefore(now - EVENTS.retentionMs);
      const recent = this.db.prepare('SELECT 1 FROM events WHERE id = ? AND stored_at > ?');
      if (recent.get(id, now - EVENTS.duplicateWindowMs)) return;
      const { lastInsertRowid: seq } = this.db
        .prepare('INSERT INTO events (subject, id, headers, body, stored_at, turn) VALUES (?, ?, ?, ?, ?, ?)')
        .run(subject, id, JSON.stringify(message.headers), message.body, now, turn);
      this.db
        .prepare(
          'INSERT INTO deliveries (seq, turn, consumer) SELECT ?, ?, id FROM consumers WHERE subject = ?',
        )
        .run(seq, turn, subject);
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
        .prepare(
          'INSERT INTO deliveries (seq, turn, consumer) SELECT seq, turn, ? FROM events WHERE subject = ?',
        )
        .run(id, subject);
      return Number(id);
    });
  }

  /** Counts the attempt before it is made, so that an event that crashes the process cannot do so for ever. */
  claim(consumer: number): Delivery | undefined {
    return transaction(this.db, () => {
      const now = Date.now();
      const turnAfter = this.db.prepare(
        'SELECT turn FROM deliveries WHERE consumer = ? AND turn > ? AND due_at <= ? ORDER BY turn LIMIT 1',
      );
      // Round robin: the next turn in order that has an event due, or else the first.
      const next =
        turnAfter.get(consumer, this.lastTurns.get(consumer) ?? '', now) ?? turnAfter.get(consumer, '', now);
      if (!next) return undefined;
      const dueSince = this.db.prepare(
        `SELECT seq, attempts, headers, body FROM deliveries JOIN events USING (seq)
         WHERE consumer = ? AND deliveries.turn = ? AND due_at BETWEEN ? AND ?
         ORDER BY due_at, deliveries.seq LIMIT 1`,
      );
      // Retries first: a new event is due at 0, so a steady flow of those would keep them waiting for ever.
      const turn = String(next.turn);
      const row = dueSince.get(consumer, turn, 1, now) ?? dueSince.get(consumer, turn, 0, 0);
      const { seq, attempts, ...message } = DueRow.parse(row);
      this.lastTurns.set(consumer, turn);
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
      if (outcome.kind === 'abandoned') this.letters.add(outcome.letter, seq);
    });
  }

  nextDueAt(consumer: number): number | undefined {
    const row = this.db.prepare('SELECT min(due_at) AS at FROM deliveries WHERE consumer = ?').get(consumer);
    return typeof row?.at === 'number' ? row.at : undefined;
  }

  depth(consumer: number): Depth {
    const row = this.db
      .prepare(
        'SELECT total(attempts = 0) AS waiting, total(attempts > 0) AS started FROM deliveries WHERE consumer = ?',
      )
      .get(consumer);
    return { waiting: Number(row?.waiting), started: Number(row?.started) };
  }

  /** Changes whenever another process has written to the file. */
  outsideWrites(): number {
    return Number(this.db.prepare('PRAGMA data_version').get()?.data_version);
  }

  close(): void {
    this.db.close();
  }

  private dropStoredBefore(time: number): void {
    this.db.prepare('DELETE FROM dead_letters WHERE stored_at < ?').run(time);
    this.db
      .prepare(
        `DELETE FROM events WHERE stored_at < ? AND seq NOT IN (SELECT seq FROM deliveries)
         AND NOT EXISTS (SELECT 1 FROM dead_letters WHERE seq = events.seq)`,
      )
      .run(time);
  }
}

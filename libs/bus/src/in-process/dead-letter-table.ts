import { existsSync } from 'node:fs';
import type { DatabaseSync } from 'node:sqlite';
import { eraseDeleted, transaction } from '@precedent/sqlite';
import { z } from 'zod';
import { DeadLetter, noLongerKept } from '../dead-letter.js';
import { fromJson, openQueueFile } from './queue-file.js';

const Row = z.object({ seq: z.int().nullable(), letter: fromJson.pipe(DeadLetter) });

/** The dead letters of a queue. Any process may use them, also while another one owns the queue. */
export class DeadLetterTable {
  constructor(private readonly db: DatabaseSync) {}

  add(letter: DeadLetter, seq: number): void {
    this.db
      .prepare('INSERT INTO dead_letters (letter, seq, stored_at) VALUES (?, ?, ?)')
      .run(JSON.stringify(letter), seq, Date.now());
  }

  count(): number {
    return Number(this.db.prepare('SELECT count(*) AS letters FROM dead_letters').get()?.letters);
  }

  list(): DeadLetter[] {
    const rows = this.db.prepare('SELECT seq, letter FROM dead_letters ORDER BY rowid').all();
    return rows.map((row) => Row.parse(row).letter);
  }

  /** False when there is no such letter. */
  replay(id: string): boolean {
    return this.remove(id, ({ seq, letter }) => {
      if (seq === null) throw noLongerKept(id);
      this.db
        .prepare(
          `INSERT OR IGNORE INTO deliveries (seq, consumer, turn)
           SELECT seq, consumers.id, turn FROM events, consumers
           WHERE seq = ? AND service = ? AND consumers.subject = ?`,
        )
        .run(seq, letter.service, letter.subject);
    });
  }

  /** False when there is no such letter. */
  discard(id: string): boolean {
    const found = this.remove(id, ({ seq }) => {
      // The row stays, with no subject to be delivered by, so that its id still stops a duplicate.
      this.db
        .prepare(
          `UPDATE events SET subject = '', headers = '{}', body = x'' WHERE seq = :seq
           AND NOT EXISTS (SELECT 1 FROM deliveries WHERE seq = :seq)
           AND NOT EXISTS (SELECT 1 FROM dead_letters WHERE seq = :seq)`,
        )
        .run({ seq });
    });
    if (found) eraseDeleted(this.db);
    return found;
  }

  private remove(id: string, then: (row: z.infer<typeof Row>) => void): boolean {
    return transaction(this.db, () => {
      const row = this.db
        .prepare("DELETE FROM dead_letters WHERE letter ->> 'id' = ? RETURNING seq, letter")
        .get(id);
      if (row) then(Row.parse(row));
      return row !== undefined;
    });
  }
}

/** Uses the letters of a queue that may be another process's. Undefined where there is no queue. */
export function visitLetters<T>(
  path: string | undefined,
  work: (letters: DeadLetterTable) => T,
): T | undefined {
  if (path === undefined || !existsSync(path)) return undefined;
  const db = openQueueFile(path);
  try {
    return work(new DeadLetterTable(db));
  } finally {
    db.close();
  }
}

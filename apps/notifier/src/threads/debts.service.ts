import { Injectable } from '@nestjs/common';
import { untilOf } from '@precedent/bus';
import { hasCode, messageOf, PrecedentError } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { redact } from '@precedent/redaction';
import { log } from '@precedent/telemetry';
import { z } from 'zod';
import { purge } from './expiry.js';
import { Posts } from './posts.service.js';
import { Thread } from './threads.store.js';

const Debt = z.object({
  thread: Thread,
  /** Set when it is a review that is owed. */
  jobId: z.string().optional(),
  at: z.number(),
  failures: z.int(),
  /** `lost` when no result will come, and `excused` once the thread has been told. A late one is still shown. */
  state: z.enum(['owed', 'lost', 'excused']),
});
export type Debt = z.infer<typeof Debt>;

/** With the bus's delays, this is about half a minute. */
const MAX_FAILURES = 4;
const MAX_WAIT_MS = 5 * 60_000;
const OVERDUE_MS = 60 * 60_000;

export const TRY_AGAIN =
  'Mention me again to retry. If it keeps failing, the operator will find the cause in the log.';

/** A failure that has been counted, and is on its way to the bus. */
class NotYet extends PrecedentError {
  constructor(cause: unknown) {
    super('unavailable', messageOf(cause), { cause });
  }
}

/** The replies that threads are waiting for, by inbox key or review id. It is why the bot is never silent. */
@Injectable()
export class Debts {
  private readonly debts: Collection<Debt>;
  private readonly startedAt = Date.now();

  constructor(
    records: Records,
    private readonly posts: Posts,
  ) {
    this.debts = records.collection({ name: 'slack-debts', schema: Debt });
  }

  async owe(id: string, { channel, threadTs }: Thread, jobId?: string): Promise<void> {
    const debt: Debt = { thread: { channel, threadTs }, jobId, at: Date.now(), failures: 0, state: 'owed' };
    await this.debts.update([id], (known) => known ?? debt);
  }

  get(id: string): Promise<Debt | undefined> {
    return this.debts.get([id]);
  }

  pay(id: string): Promise<void> {
    return this.debts.delete([id]);
  }

  /** What to tell people of an error. While another try may help it is thrown instead, for the bus to retry. */
  async explain(id: string, error: unknown): Promise<string> {
    if (error instanceof NotYet) throw error;
    if (!hasCode(error, 'invalid-input', 'not-found', 'too-large')) {
      const debt = await this.debts.update(
        [id],
        (known) => known && { ...known, failures: known.failures + 1 },
      );
      const waitMs = (untilOf(error)?.getTime() ?? 0) - Date.now();
      if (!debt || (debt.failures < MAX_FAILURES && waitMs < MAX_WAIT_MS)) throw new NotYet(error);
      log.warn({ id, err: error }, 'Gave up on something that was asked in Slack');
      if (!hasCode(error, 'unavailable')) return 'Something went wrong on my side.';
    }
    return (await redact(error.message)).text;
  }

  /** No result will come. If Slack is down too, the watchdog tells the thread later. */
  async writeOff(id: string): Promise<void> {
    const debt = await this.debts.update([id], (known) =>
      known?.state === 'owed' ? { ...known, state: 'lost' as const } : known,
    );
    if (debt?.state !== 'lost') return;
    try {
      await this.posts.say(debt.thread, id, `I could not finish that. ${TRY_AGAIN}`);
    } catch (error) {
      log.warn({ id, err: error }, 'A thread could not be told of a failure');
      if (!hasCode(error, 'invalid-input')) return;
    }
    await this.debts.update([id], (known) => known && { ...known, state: 'excused' as const });
  }

  /** Time that this process was down does not count, as the work is only now being picked up again. */
  async writeOffOverdue(now = Date.now()): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.debts.list())) {
      const isOverdue = now - Math.max(value.at, this.startedAt) > OVERDUE_MS;
      if (value.state === 'lost' || (value.state === 'owed' && isOverdue)) await this.writeOff(key.join());
    }
  }

  purge(): Promise<void> {
    return purge(this.debts);
  }
}

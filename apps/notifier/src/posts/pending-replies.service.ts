import { Injectable } from '@nestjs/common';
import { untilOf } from '@precedent/bus';
import { hasCode, messageOf, PrecedentError } from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { redact } from '@precedent/redaction';
import { log } from '@precedent/telemetry';
import { z } from 'zod';
import { purge } from '../expiry.js';
import { Thread } from '../slack/threads.store.js';
import { Posts } from './posts.service.js';

const PendingReply = z.object({
  thread: Thread,
  /** Set when it is a review that the thread is waiting for. */
  jobId: z.string().optional(),
  at: z.number(),
  failures: z.int(),
  /** `owed` while waiting, `lost` when no result will come, `excused` once the thread has been told so. */
  state: z.enum(['owed', 'lost', 'excused']),
});
export type PendingReply = z.infer<typeof PendingReply>;

/** With the bus's delays, this is about half a minute. */
const MAX_FAILURES = 4;
const MAX_WAIT_MS = 5 * 60_000;
const OVERDUE_MS = 60 * 60_000;

export const TRY_AGAIN =
  'Mention me again to retry. If it keeps failing, the operator will find the cause in the log.';

/** A failure that has already been counted. The bus retries the event. */
class RetryLater extends PrecedentError {
  constructor(cause: unknown) {
    super('unavailable', messageOf(cause), { cause });
  }
}

export const PENDING_REPLIES: RecordKind<PendingReply> = {
  name: 'slack-debts',
  schema: PendingReply,
  backup: 'transient',
};

/** The replies that threads are waiting for, by inbox key or review id. Tracked so that a failure gets a reply too. */
@Injectable()
export class PendingReplies {
  private readonly replies: Collection<PendingReply>;
  private readonly startedAt = Date.now();

  constructor(
    records: Records,
    private readonly posts: Posts,
  ) {
    this.replies = records.collection(PENDING_REPLIES);
  }

  async add(id: string, { channel, threadTs }: Thread, jobId?: string): Promise<void> {
    const reply: PendingReply = {
      thread: { channel, threadTs },
      jobId,
      at: Date.now(),
      failures: 0,
      state: 'owed',
    };
    await this.replies.update([id], (known) => known ?? reply);
  }

  get(id: string): Promise<PendingReply | undefined> {
    return this.replies.get([id]);
  }

  remove(id: string): Promise<void> {
    return this.replies.delete([id]);
  }

  /** Returns the words to show for an error. Throws instead while a retry by the bus may still help. */
  async explainOrRetry(id: string, error: unknown): Promise<string> {
    if (error instanceof RetryLater) throw error;
    if (!hasCode(error, 'invalid-input', 'not-found', 'too-large')) {
      const reply = await this.replies.update(
        [id],
        (known) => known && { ...known, failures: known.failures + 1 },
      );
      const waitMs = (untilOf(error)?.getTime() ?? 0) - Date.now();
      if (!reply || (reply.failures < MAX_FAILURES && waitMs < MAX_WAIT_MS)) throw new RetryLater(error);
      log.warn({ id, err: error }, 'Gave up on something that was asked in Slack');
      if (!hasCode(error, 'unavailable')) return 'Something went wrong on my side.';
    }
    return (await redact(error.message)).text;
  }

  /** Tells the thread that no result will come. If Slack is down too, the watchdog tells the thread later. */
  async giveUp(id: string): Promise<void> {
    const reply = await this.replies.update([id], (known) =>
      known?.state === 'owed' ? { ...known, state: 'lost' as const } : known,
    );
    if (reply?.state !== 'lost') return;
    try {
      await this.posts.say(reply.thread, id, `I could not finish that. ${TRY_AGAIN}`);
    } catch (error) {
      log.warn({ id, err: error }, 'A thread could not be told of a failure');
      if (!hasCode(error, 'invalid-input')) return;
    }
    await this.replies.update([id], (known) => known && { ...known, state: 'excused' as const });
  }

  /** Time that this process was down does not count, as the work is only now being picked up again. */
  async giveUpOnOverdue(now = Date.now()): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.replies.list())) {
      const isOverdue = now - Math.max(value.at, this.startedAt) > OVERDUE_MS;
      if (value.state === 'lost' || (value.state === 'owed' && isOverdue)) await this.giveUp(key.join());
    }
  }

  purge(): Promise<void> {
    return purge(this.replies);
  }
}

import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { StoreAnswers } from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { log } from '@precedent/telemetry';
import { z } from 'zod';

const Answered = StoreAnswers.input.omit({ reviewId: true });
export type Answered = z.infer<typeof Answered>;

const Kept = Answered.extend({ at: z.iso.datetime() });

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

export const ANSWERS: RecordKind<z.infer<typeof Kept>> = {
  name: 'review-answers',
  schema: Kept,
  backup: 'transient',
};

/** What people answered to a review's questions. An event carries only ids, so it waits here for its review. */
@Injectable()
export class AnswerStore implements OnApplicationBootstrap {
  private readonly answers: Collection<z.infer<typeof Kept>>;

  constructor(records: Records) {
    this.answers = records.collection(ANSWERS);
  }

  get(reviewId: string): Promise<Answered | undefined> {
    return this.answers.get([reviewId]);
  }

  keep(reviewId: string, answered: Answered): Promise<void> {
    return this.answers.put([reviewId], { ...answered, at: new Date().toISOString() });
  }

  async discard(reviewId: string): Promise<void> {
    // A delete costs a write, and most reviews have nothing here.
    if (await this.get(reviewId)) await this.answers.delete([reviewId]);
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.removeAbandoned().catch((error: unknown) => {
      log.warn({ error }, 'Abandoned answers could not be removed');
    });
  }

  private async removeAbandoned(): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.answers.list())) {
      if (Date.now() - Date.parse(value.at) > ABANDONED_AFTER_MS) await this.answers.delete(key);
    }
  }
}

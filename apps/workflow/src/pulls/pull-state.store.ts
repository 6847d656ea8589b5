import { Injectable } from '@nestjs/common';
import type { PullRef } from '@precedent/contracts';
import { keyOf } from '@precedent/hosts';
import { Records, withLease, type Collection } from '@precedent/records';
import { z } from 'zod';

const PullState = z.object({
  /** The latest review that was asked for. */
  requested: z
    .object({
      reviewId: z.string(),
      head: z.string(),
      target: z.string(),
      /** Why it was not posted, where that may pass. */
      unposted: z.enum(['closed', 'no-model']).optional(),
    })
    .optional(),
  /** The comments, reactions, fixes and threads that have been acted on, by key. */
  handled: z.array(z.string()),
  /** When the last look that ran to its end began. */
  lookedAt: z.iso.datetime().optional(),
});
export type PullState = z.infer<typeof PullState>;

/** What has been done about each pull request, apart from what the host shows. */
@Injectable()
export class PullStates {
  private readonly states: Collection<PullState>;

  constructor(private readonly records: Records) {
    this.states = records.collection({ name: 'pull-state', schema: PullState });
  }

  /** One replica at a time acts on a pull request, or two would handle the same comment. */
  inTurn<T>(pull: PullRef, work: () => Promise<T>): Promise<T> {
    return withLease(this.records, ['pull-state', ...keyOf(pull)], work);
  }

  async get(pull: PullRef): Promise<PullState> {
    return (await this.states.get(keyOf(pull))) ?? { handled: [] };
  }

  async noteUnposted(pull: PullRef, reviewId: string, unposted: 'closed' | 'no-model'): Promise<void> {
    await this.states.update(keyOf(pull), (state) =>
      state?.requested?.reviewId === reviewId
        ? { ...state, requested: { ...state.requested, unposted } }
        : state,
    );
  }

  async note(pull: PullRef, { handled = [], ...fields }: Partial<PullState>): Promise<void> {
    await this.states.update(keyOf(pull), (state = { handled: [] }) => ({
      ...state,
      ...fields,
      handled: [...new Set([...state.handled, ...handled])],
    }));
  }
}

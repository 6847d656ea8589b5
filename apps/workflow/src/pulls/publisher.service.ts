import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  GetReview,
  PATIENTLY,
  PostReview,
  PrecedentError,
  ReviewPublished,
  slicesOf,
  StorePatchPart,
  type InputOf,
  type OutputOf,
  type PublishReview,
  type PullRef,
  type Review,
} from '@precedent/contracts';
import { confirmLease } from '@precedent/records';
import { Learner } from '../learning/learner.service.js';
import { Watchlist } from '../repositories/watchlist.store.js';
import { PullStates } from './pull-state.store.js';

const WHY_SKIPPED = {
  'no-model':
    'No model read the code. To post all the same, pass --no-model or set PRECEDENT_POST_WITHOUT_MODEL.',
  'moved-on': 'The pull request has had a newer push.',
  closed: 'The pull request is closed.',
};

/** Decides whether a review is posted, and has the gateway post it. It is safe to repeat. */
@Injectable()
export class Publisher {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly states: PullStates,
    private readonly watchlist: Watchlist,
    private readonly learner: Learner,
  ) {}

  async publish({
    reviewId,
    withoutModel,
  }: InputOf<typeof PublishReview>): Promise<OutputOf<typeof PublishReview>> {
    const review = await this.bus.request(GetReview, { reviewId });
    if (!review.pull)
      throw new PrecedentError('invalid-input', 'Only the review of a pull request can be posted.');
    const { ref, head } = review.pull;
    const result = await this.post(review, ref, head, withoutModel);
    // A review that a command asked for starts no learning.
    if ((await this.states.get(ref)).requested) await this.learner.meet(ref, ref.number);
    return result;
  }

  private async post(
    review: Review,
    ref: PullRef,
    head: string,
    withoutModel: boolean,
  ): Promise<OutputOf<typeof PublishReview>> {
    const reviewId = review.id;
    if (review.model === null && !withoutModel && !this.settings.hosts.postWithoutModel) {
      await this.states.inTurn(ref, () => this.states.noteUnposted(ref, reviewId, 'no-model'));
      return { skipped: WHY_SKIPPED['no-model'] };
    }

    const result = await this.states.inTurn(ref, async () => {
      const request = { ref, head, review: await this.fitToMessage(review) };
      await confirmLease();
      const outcome = await this.bus.request(PostReview, request, PATIENTLY);
      if ('skipped' in outcome && outcome.skipped === 'closed')
        await this.states.noteUnposted(ref, reviewId, 'closed');
      return outcome;
    });
    if ('skipped' in result) return { skipped: WHY_SKIPPED[result.skipped] };

    if (result.posted > 0) await this.watchlist.poll(ref, true);
    await this.bus.publish(ReviewPublished, { reviewId, scope: review.scope, ...result }, reviewId);
    return result;
  }

  /** A large review goes ahead in slices, and the request then only names them. */
  private async fitToMessage(review: Review): Promise<InputOf<typeof PostReview>['review']> {
    const slices = [...slicesOf(JSON.stringify(review))];
    if (slices.length === 1) return review;
    const storedAs = randomUUID();
    for (const [index, text] of slices.entries())
      await this.bus.request(StorePatchPart, { patchId: storedAs, index, text });
    return { storedAs, parts: slices.length };
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { hasCode, ReviewCompleted, ReviewProgressed, type Review } from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';
import { superseded, type ReviewRequest } from '../change/review-request.js';
import { Eraser } from '../erasure/eraser.service.js';
import { RecordedCalls } from '../model/recorded-calls.store.js';
import { ReviewNotes } from '../notes/review-notes.js';
import { AnswerStore } from '../stored-reviews/answers.store.js';
import { ReviewStore } from '../stored-reviews/reviews.store.js';
import { conclude, NO_RESULTS } from './conclusion.js';
import { expectReviews, measureReview } from './review-metrics.js';
import { ReviewPipeline } from './review.pipeline.js';

/** With the bus's backoff, about a minute. */
const MAX_OUTAGES = 3;

export const OUTAGES: RecordKind<number> = { name: 'review-outages', schema: z.int(), backup: 'transient' };

@Injectable()
export class ReviewService {
  private readonly outages: Collection<number>;
  private readonly running = new Map<string, AbortController>();

  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly pipeline: ReviewPipeline,
    private readonly recorded: RecordedCalls,
    private readonly reviews: ReviewStore,
    private readonly answers: AnswerStore,
    private readonly eraser: Eraser,
    records: Records,
  ) {
    this.outages = records.collection(OUTAGES);
    expectReviews();
  }

  /** Safe to repeat: a request that is delivered again announces the stored review. */
  async handle(request: ReviewRequest): Promise<void> {
    const { reviewId, scope, post } = request;
    const stored = await this.reviews.get(reviewId);
    const notes = new ReviewNotes((stage, detail) => {
      this.bus.signal(ReviewProgressed, { reviewId, stage, detail });
    });
    const review = await this.eraser.during(reviewId, notes.recalled, async () =>
      this.reviews.keep(stored ?? (await this.produce(request, notes))),
    );
    const { status } = review;
    if (!stored) measureReview(review, review.problems.includes(superseded().message));
    await this.recorded.discard(reviewId);
    await this.answers.discard(reviewId);
    if (await this.outages.get([reviewId])) await this.outages.delete([reviewId]);
    this.bus.signal(ReviewProgressed, { reviewId, stage: 'done', detail: 'Finished' });
    await this.bus.publish(ReviewCompleted, { reviewId, scope, status, post }, `completed-${reviewId}`);
  }

  supersede(reviewId: string): void {
    this.running.get(reviewId)?.abort(superseded());
  }

  /** Nobody is waiting for a review that a webhook began, and nobody would start it again. */
  private async mayWait({ reviewId, post, mayWait = post }: ReviewRequest): Promise<boolean> {
    return mayWait && (await this.outages.update([reviewId], (count = 0) => count + 1)) <= MAX_OUTAGES;
  }

  private async produce(request: ReviewRequest, notes: ReviewNotes): Promise<Review> {
    const controller = new AbortController();
    this.running.set(request.reviewId, controller);
    try {
      return await this.pipeline.run(request, notes, {
        signal: controller.signal,
        mayWait: () => this.mayWait(request),
      });
    } catch (error) {
      // No retry can mend these, so they end as a failed review that says why.
      if (!hasCode(error, 'invalid-input', 'not-found', 'too-large')) throw error;
      notes.problem(error.message);
      const model = request.useModel ? (this.settings.model?.id ?? null) : null;
      return conclude(request, notes, {
        ...NO_RESULTS,
        model,
        depth: request.depth ?? this.settings.depth,
      });
    } finally {
      this.running.delete(request.reviewId);
    }
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { hasCode, ReviewCompleted, ReviewProgressed, type Review } from '@precedent/contracts';
import { ReviewStore } from '../history/reviews.store.js';
import { RecordedCalls } from '../model/recorded-calls.store.js';
import { conclude, NO_RESULTS, type ReviewRequest } from './conclusion.js';
import { Journal } from './journal.js';
import { ReviewPipeline } from './review.pipeline.js';

@Injectable()
export class ReviewService {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly pipeline: ReviewPipeline,
    private readonly recorded: RecordedCalls,
    private readonly reviews: ReviewStore,
  ) {}

  /** Safe to repeat: a request that is delivered again announces the stored review. */
  async handle(request: ReviewRequest): Promise<void> {
    const { reviewId, scope } = request;
    const review = (await this.reviews.get(reviewId)) ?? (await this.produce(request));
    const { status } = await this.reviews.keep(review);
    await this.recorded.discard(reviewId);
    await this.bus.publish(ReviewCompleted, { reviewId, scope, status }, `completed-${reviewId}`);
  }

  private async produce(request: ReviewRequest): Promise<Review> {
    const journal = new Journal((stage, detail) => {
      this.bus.signal(ReviewProgressed, { reviewId: request.reviewId, stage, detail });
    });
    try {
      return await this.pipeline.run(request, journal);
    } catch (error) {
      // No retry can mend these, so they end as a failed review that says why.
      if (!hasCode(error, 'invalid-input', 'not-found', 'too-large')) throw error;
      journal.problem(error.message);
      return conclude(request, journal, { ...NO_RESULTS, depth: request.depth ?? this.settings.depth });
    }
  }
}

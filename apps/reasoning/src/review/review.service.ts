import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { hasCode, ReviewCompleted, ReviewProgressed, type Review } from '@precedent/contracts';
import { ReviewStore } from '../history/reviews.store.js';
import { RecordedCalls } from '../model/recorded-calls.store.js';
import { AnswerStore } from '../replies/answers.store.js';
import { conclude, NO_RESULTS, superseded, type ReviewRequest } from './conclusion.js';
import { Journal } from './journal.js';
import { ReviewPipeline } from './review.pipeline.js';

@Injectable()
export class ReviewService {
  private readonly running = new Map<string, AbortController>();

  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly pipeline: ReviewPipeline,
    private readonly recorded: RecordedCalls,
    private readonly reviews: ReviewStore,
    private readonly answers: AnswerStore,
  ) {}

  /** Safe to repeat: a request that is delivered again announces the stored review. */
  async handle(request: ReviewRequest): Promise<void> {
    const { reviewId, scope, post } = request;
    const review = (await this.reviews.get(reviewId)) ?? (await this.produce(request));
    const { status } = await this.reviews.keep(review);
    await this.recorded.discard(reviewId);
    await this.answers.discard(reviewId);
    await this.bus.publish(ReviewCompleted, { reviewId, scope, status, post }, `completed-${reviewId}`);
  }

  supersede(reviewId: string): void {
    this.running.get(reviewId)?.abort(superseded());
  }

  private async produce(request: ReviewRequest): Promise<Review> {
    const journal = new Journal((stage, detail) => {
      this.bus.signal(ReviewProgressed, { reviewId: request.reviewId, stage, detail });
    });
    const controller = new AbortController();
    this.running.set(request.reviewId, controller);
    try {
      return await this.pipeline.run(request, journal, controller.signal);
    } catch (error) {
      // No retry can mend these, so they end as a failed review that says why.
      if (!hasCode(error, 'invalid-input', 'not-found', 'too-large')) throw error;
      journal.problem(error.message);
      const model = (request.useModel && this.settings.model?.id) || null;
      return conclude(request, journal, {
        ...NO_RESULTS,
        model,
        depth: request.depth ?? this.settings.depth,
      });
    } finally {
      this.running.delete(request.reviewId);
    }
  }
}

import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  EraseTraces,
  GetReview,
  ListReviews,
  PrecedentError,
  type InputOf,
  type OutputOf,
  type Review,
  type ReviewSummary,
} from '@precedent/contracts';
import { FindingStore } from '../identity/findings.store.js';
import { RecordedCalls } from '../model/recorded-calls.store.js';
import { covers, erasedReview, withoutTraces, type Erasure } from './erasure.js';
import { ReviewStore } from './reviews.store.js';

/** Past reviews: reading them, and erasing from them what memory has forgotten. */
@Controller()
export class HistoryController {
  constructor(
    private readonly reviews: ReviewStore,
    private readonly findings: FindingStore,
    private readonly recorded: RecordedCalls,
  ) {}

  @MessagePattern(GetReview.name)
  async get(@Payload() { reviewId }: InputOf<typeof GetReview>): Promise<Review> {
    const review = await this.reviews.get(reviewId);
    if (!review) throw new PrecedentError('not-found', `There is no review ${JSON.stringify(reviewId)}.`);
    return review;
  }

  @MessagePattern(ListReviews.name)
  list(@Payload() { scope, from, to }: InputOf<typeof ListReviews>): Promise<ReviewSummary[]> {
    return this.reviews.between(scope, from, to);
  }

  @MessagePattern(EraseTraces.name)
  async erase(@Payload() erasure: Erasure): Promise<OutputOf<typeof EraseTraces>> {
    // A model may have put a memory in any words, so none of its answers is kept. A retry pays again.
    await this.recorded.discardAll();
    await this.reviews.rewriteAll((review) => erasedReview(review, erasure));
    await this.findings.rewriteAll((scope, schema, value) =>
      covers(erasure, scope) ? withoutTraces(schema, value, erasure) : value,
    );
    return {};
  }
}

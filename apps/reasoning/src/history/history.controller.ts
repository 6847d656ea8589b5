import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  GetReview,
  ListReviews,
  PrecedentError,
  type InputOf,
  type Review,
  type ReviewSummary,
} from '@precedent/contracts';
import { ReviewStore } from './reviews.store.js';

@Controller()
export class HistoryController {
  constructor(private readonly reviews: ReviewStore) {}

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
}

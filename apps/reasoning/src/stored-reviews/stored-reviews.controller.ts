import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  BrowseReviews,
  CountReviews,
  FileReview,
  GetReview,
  GetReviewDiff,
  GetReviewSource,
  isWithin,
  ListFileReviews,
  ListReviewedFolders,
  ListReviewedScopes,
  ListReviews,
  PrecedentError,
  type InputOf,
  type OutputOf,
  type Review,
  type ReviewDiff,
  type ReviewSummary,
} from '@precedent/contracts';
import { reviewsBetween, byDay, pageOf, reviewsOfFile } from './lists.js';
import { ReviewedChanges } from './reviewed-changes.store.js';
import { ReviewStore } from './reviews.store.js';

@Controller()
export class StoredReviewsController {
  constructor(
    private readonly reviews: ReviewStore,
    private readonly changes: ReviewedChanges,
  ) {}

  @MessagePattern(GetReview.name)
  async get(@Payload() { reviewId }: InputOf<typeof GetReview>): Promise<Review> {
    const review = await this.reviews.get(reviewId);
    if (!review) throw new PrecedentError('not-found', `There is no review ${JSON.stringify(reviewId)}.`);
    return review;
  }

  @MessagePattern(ListReviews.name)
  async list(@Payload() period: InputOf<typeof ListReviews>): Promise<ReviewSummary[]> {
    return reviewsBetween(await this.reviews.indexed(), period);
  }

  @MessagePattern(BrowseReviews.name)
  async browse(@Payload() query: InputOf<typeof BrowseReviews>): Promise<OutputOf<typeof BrowseReviews>> {
    return pageOf(await this.reviews.indexed(), query);
  }

  @MessagePattern(CountReviews.name)
  async count(@Payload() query: InputOf<typeof CountReviews>): Promise<OutputOf<typeof CountReviews>> {
    return { days: await byDay(await this.reviews.indexed(), query) };
  }

  @MessagePattern(ListReviewedScopes.name)
  async scopes(
    @Payload() filter: InputOf<typeof ListReviewedScopes>,
  ): Promise<OutputOf<typeof ListReviewedScopes>> {
    const scopes = (await (await this.reviews.indexed()).scopes(filter)).map(({ days, ...scope }) => scope);
    return { scopes: scopes.sort((a, b) => b.lastReviewedAt.localeCompare(a.lastReviewedAt)) };
  }

  @MessagePattern(ListReviewedFolders.name)
  async folders(
    @Payload() { within }: InputOf<typeof ListReviewedFolders>,
  ): Promise<OutputOf<typeof ListReviewedFolders>> {
    return { folders: (await this.changes.folders()).filter(({ scope }) => isWithin(scope, within)) };
  }

  @MessagePattern(GetReviewDiff.name)
  async diff(@Payload() input: InputOf<typeof GetReviewDiff>): Promise<ReviewDiff> {
    return this.changes.diffOf(await this.get(input));
  }

  @MessagePattern(GetReviewSource.name)
  async source(@Payload() input: InputOf<typeof GetReviewSource>): Promise<OutputOf<typeof GetReviewSource>> {
    const review = await this.get(input);
    return { scope: review.scope, source: await this.changes.sourceOf(review) };
  }

  @MessagePattern(ListFileReviews.name)
  async ofFile(
    @Payload() { scope, path, limit }: InputOf<typeof ListFileReviews>,
  ): Promise<OutputOf<typeof ListFileReviews>> {
    const ids = await reviewsOfFile(await this.reviews.indexed(), scope, path, limit);
    const reviews = await Promise.all(ids.map((reviewId) => this.get({ reviewId })));
    return { reviews: reviews.map((review) => seenFrom(path, review)) };
  }
}

function seenFrom(path: string, review: Review): FileReview {
  const name = review.files.find(({ oldPath }) => oldPath === path)?.path;
  const isIt = (one: { path: string }): boolean => one.path === path || one.path === name;
  return FileReview.parse({
    ...review,
    pr: review.pull?.ref.number,
    findings: review.findings.filter(isIt),
    risk: review.impact.nodes.find(isIt)?.risk,
  });
}

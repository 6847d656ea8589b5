import { Injectable } from '@nestjs/common';
import { Review } from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';
import { cursorOf } from './listing.js';
import { ReviewIndex } from './review-index.js';

export const REVIEW_INDEX: RecordKind<true> = {
  name: 'review-index',
  schema: z.literal(true),
  backup: 'bookkeeping',
};

@Injectable()
export class ReviewStore {
  private readonly reviews: Collection<Review>;
  private readonly index: ReviewIndex;
  /** Set once the reviews that are older than the index have been entered in it. */
  private readonly caughtUp: Collection<true>;

  constructor(records: Records) {
    this.reviews = records.collection({ name: 'reviews', schema: Review });
    this.index = new ReviewIndex(records);
    this.caughtUp = records.collection(REVIEW_INDEX);
  }

  get(id: string): Promise<Review | undefined> {
    return this.reviews.get([id]);
  }

  async *all(): AsyncIterable<Review> {
    for await (const { value } of this.reviews.list()) yield value;
  }

  /** If a review with this id is stored already, that one is kept. */
  async keep(review: Review): Promise<Review> {
    const index = await this.indexed();
    const kept = await this.reviews.update([review.id], (stored) => stored ?? review);
    await index.add(kept);
    return kept;
  }

  /** The caller must remove its listing. */
  delete(id: string): Promise<void> {
    return this.reviews.delete([id]);
  }

  async indexed(): Promise<ReviewIndex> {
    if (await this.caughtUp.get(['all'])) return this.index;
    const older = await Array.fromAsync(this.reviews.list(), ({ value }) => ({
      id: value.id,
      place: cursorOf(value),
    }));
    for (const { id } of older.sort((a, b) => (a.place < b.place ? -1 : 1))) {
      const review = await this.get(id);
      if (review) await this.index.add(review);
    }
    await this.caughtUp.put(['all'], true);
    return this.index;
  }

  /** A review is written only if `change` returns another object. */
  async rewriteAll(change: (review: Review) => Review): Promise<void> {
    const affected = [];
    for await (const { key, value } of this.reviews.list()) if (change(value) !== value) affected.push(key);
    for (const key of affected) {
      // The listing goes first: once the review is clean, a retry would not know to look at it.
      const before = await this.reviews.get(key);
      if (before) await this.index.reword(change(before));
      await this.reviews.update(key, (review) => review && change(review));
    }
  }
}

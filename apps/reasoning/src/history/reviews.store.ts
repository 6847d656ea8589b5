import { Injectable } from '@nestjs/common';
import { Review, ReviewSummary } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';

const DAY_MS = 24 * 60 * 60 * 1000;

const dayOf = (time: string | number): string => new Date(time).toISOString().slice(0, 10);

@Injectable()
export class ReviewStore {
  private readonly reviews: Collection<Review>;
  /** Keyed by scope, UTC day and id, so that a day can be listed without reading the rest. */
  private readonly days: Collection<true>;

  constructor(records: Records) {
    this.reviews = records.collection({ name: 'reviews', schema: Review });
    this.days = records.collection({ name: 'review-days', schema: z.literal(true) });
  }

  get(id: string): Promise<Review | undefined> {
    return this.reviews.get([id]);
  }

  /** The first review under an id stands. */
  async keep(review: Review): Promise<Review> {
    const kept = await this.reviews.update([review.id], (stored) => stored ?? review);
    await this.days.update([kept.scope, dayOf(kept.createdAt), kept.id], () => true as const);
    return kept;
  }

  async between(scope: string, from: string, to: string): Promise<ReviewSummary[]> {
    const [start, end] = [Date.parse(from), Date.parse(to)];
    const found: Review[] = [];
    for (let day = start - (start % DAY_MS); day < end; day += DAY_MS) {
      for (const { key } of await Array.fromAsync(this.days.list([scope, dayOf(day)]))) {
        const review = await this.reviews.get(key.slice(-1));
        if (review && Date.parse(review.createdAt) >= start && Date.parse(review.createdAt) < end)
          found.push(review);
      }
    }
    return found.sort((a, b) => a.createdAt.localeCompare(b.createdAt)).map(summaryOf);
  }

  /** `change` returns the review that it was given to leave it be. */
  async rewriteAll(change: (review: Review) => Review): Promise<void> {
    const affected = [];
    for await (const { key, value } of this.reviews.list()) if (change(value) !== value) affected.push(key);
    for (const key of affected) await this.reviews.update(key, (review) => review && change(review));
  }
}

function summaryOf(review: Review): ReviewSummary {
  const citing = review.findings.filter(({ citations }) => citations.length > 0).length;
  return ReviewSummary.parse({ ...review, withheld: review.withheld.length, citing });
}

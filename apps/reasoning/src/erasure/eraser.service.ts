import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import {
  asPassages,
  EraseTraces,
  Review,
  type ErasedFinding,
  type InputOf,
  type Memory,
} from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';
import { FindingStore, KnownFinding, RaisedFinding } from '../identity/findings.store.js';
import { RecordedCalls } from '../model/recorded-calls.store.js';
import { ReviewStore } from '../stored-reviews/reviews.store.js';
import { CacheEpoch } from './cache-epoch.service.js';
import { erasedKnown, erasedRaised, erasedReview } from './erased-records.js';
import { Provenance } from './provenance.js';
import { withoutName } from './without-name.js';

export type Erasure = InputOf<typeof EraseTraces>;

/** `missed` is what was forgotten since the review began, without its passages. */
const UnderWay = z.object({ since: z.number(), missed: z.array(EraseTraces.input) });
type UnderWay = z.infer<typeof UnderWay>;

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

export const REVIEWS_UNDER_WAY: RecordKind<UnderWay> = {
  name: 'reviews-under-way',
  schema: UnderWay,
  backup: 'transient',
};

/** Erases from reviews and findings the words that came from a forgotten memory. */
@Injectable()
export class Eraser implements OnApplicationBootstrap {
  private readonly underWay: Collection<UnderWay>;

  constructor(
    private readonly reviews: ReviewStore,
    private readonly findings: FindingStore,
    private readonly recorded: RecordedCalls,
    private readonly epoch: CacheEpoch,
    private readonly records: Records,
  ) {
    this.underWay = records.collection(REVIEWS_UNDER_WAY);
  }

  /** Running reviews are told first, so whatever one stores is erased either here or when it ends. */
  async erase(erasure: Erasure): Promise<ErasedFinding[]> {
    const wordless = {
      ...erasure,
      memories: erasure.memories.map((memory) => ({ ...memory, passages: [] })),
    };
    for (const { key } of await Array.fromAsync(this.underWay.list()))
      await this.underWay.update(
        key,
        (review) => review && { ...review, missed: [...review.missed, wordless] },
      );
    return this.sweep(erasure);
  }

  /** Runs and stores a review, and then erases from all that it stored whatever was forgotten meanwhile, in any process. */
  async during<T>(reviewId: string, recalled: readonly Memory[], review: () => Promise<T>): Promise<T> {
    await this.underWay.update([reviewId], (known) => known ?? { since: Date.now(), missed: [] });
    try {
      return await review();
    } finally {
      await this.catchUp(reviewId, recalled);
    }
  }

  /** An interrupted command never comes back to its review. */
  async onApplicationBootstrap(): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.underWay.list())) {
      if (Date.now() - value.since > ABANDONED_AFTER_MS) await this.catchUp(key[0] ?? '', []);
    }
  }

  private async catchUp(reviewId: string, recalled: readonly Memory[]): Promise<void> {
    const passagesOf = (id: string): string[] =>
      asPassages(
        recalled.filter((one) => one.id === id).flatMap(({ title, text, reason }) => [title, text, reason]),
      );
    const missed = (await this.underWay.get([reviewId]))?.missed ?? [];
    for (const { memories, person } of missed)
      await this.sweep({
        person,
        memories: memories.map((one) => ({ ...one, passages: passagesOf(one.id) })),
      });
    if (missed.length > 0) await this.records.compact();
    await this.underWay.delete([reviewId]);
  }

  private async sweep({ memories, person }: Erasure): Promise<ErasedFinding[]> {
    // A model may have put a memory in any words, so none of its answers is kept. A retry pays again.
    await this.recorded.discardAll();
    await this.epoch.end();

    const provenance = new Provenance(memories);
    for await (const review of this.reviews.all()) provenance.readReview(review);
    for await (const raised of this.findings.all()) provenance.readRaised(raised);

    // Returning the same object means no change, so only records that hold erased words are written.
    const changed = <T>(schema: z.ZodType<T>, before: T, erased: T): T => {
      const after = person === undefined ? erased : schema.parse(withoutName(erased, person));
      return JSON.stringify(after) === JSON.stringify(before) ? before : after;
    };
    // Reviews go last, since a retry needs them to tell which copies came from the memory.
    await this.findings.rewriteKnown((scope, known) =>
      changed(
        z.array(KnownFinding),
        known,
        known.map((one) => erasedKnown(scope, one, provenance)),
      ),
    );
    await this.findings.rewriteRaised((raised) =>
      changed(RaisedFinding, raised, erasedRaised(raised, provenance)),
    );
    await this.reviews.rewriteAll((review) => changed(Review, review, erasedReview(review, provenance)));
    return provenance.erasedFindings();
  }
}

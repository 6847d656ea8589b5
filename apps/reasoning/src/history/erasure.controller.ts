import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { EraseTraces, type OutputOf } from '@precedent/contracts';
import { FindingStore } from '../identity/findings.store.js';
import { RecordedCalls } from '../model/recorded-calls.store.js';
import { CacheEpoch } from '../reuse/epoch.service.js';
import { covers, erasedReview, withoutTraces, type Erasure } from './erasure.js';
import { ReviewStore } from './reviews.store.js';

/** Erases from past reviews what memory has forgotten. */
@Controller()
export class ErasureController {
  constructor(
    private readonly reviews: ReviewStore,
    private readonly findings: FindingStore,
    private readonly recorded: RecordedCalls,
    private readonly epoch: CacheEpoch,
  ) {}

  @MessagePattern(EraseTraces.name)
  async erase(@Payload() erasure: Erasure): Promise<OutputOf<typeof EraseTraces>> {
    // A model may have put a memory in any words, so none of its answers is kept. A retry pays again.
    await this.recorded.discardAll();
    await this.epoch.end();
    await this.reviews.rewriteAll((review) => erasedReview(review, erasure));
    await this.findings.rewriteAll((scope, schema, value) =>
      covers(erasure, scope) ? withoutTraces(schema, value, erasure) : value,
    );
    return {};
  }
}

import { Injectable } from '@nestjs/common';
import { ChangedFile, ChangeRef, type ChangeOutline } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import type { ReviewRequest } from '../review/conclusion.js';

const ReviewedChange = z.object({
  change: ChangeRef,
  usedMemory: z.boolean(),
  url: z.string().optional(),
  files: z.array(ChangedFile.omit({ lines: true, blame: true })),
});
type ReviewedChange = z.infer<typeof ReviewedChange>;

/** The redacted hunks of each review, which outlive a snapshot, a patch or a mirror. */
@Injectable()
export class ReviewedChanges {
  private readonly changes: Collection<ReviewedChange>;

  constructor(records: Records) {
    this.changes = records.collection({ name: 'reviewed-changes', schema: ReviewedChange });
  }

  keep(request: ReviewRequest, { pull }: ChangeOutline, files: readonly ChangedFile[]): Promise<void> {
    const kept = { change: request.change, usedMemory: request.useMemory, url: pull?.url, files };
    return this.changes.put([request.reviewId], ReviewedChange.parse(kept));
  }
}

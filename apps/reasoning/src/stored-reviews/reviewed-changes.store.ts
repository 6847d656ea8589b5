import { Injectable } from '@nestjs/common';
import {
  ChangeRef,
  CommitSecret,
  Overlay,
  PrecedentError,
  RepoConfig,
  SecretSighting,
  type ChangedFile,
  type ChangeOutline,
  type GetReviewSource,
  type OutputOf,
  type Review,
  type ReviewDiff,
} from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import type { ReviewRequest } from '../change/review-request.js';
import { diffFileOf, KeptFile, keptFiles, keptOverlay } from './kept-files.js';

/** It holds nothing that erasure must reach: no author, no title and no words from memory. */
const ReviewedChange = z.object({
  change: ChangeRef,
  usedMemory: z.boolean(),
  url: z.string().optional(),
  description: z.string().default(''),
  messageSecrets: z.array(SecretSighting).default([]),
  commitSecrets: z.array(CommitSecret).optional(),
  unscanned: z.array(z.string()).optional(),
  /** Kept where no repository could supply it again. */
  config: RepoConfig.optional(),
  files: z.array(KeptFile),
  overlay: Overlay.optional(),
  /** Lets the change be pruned even if its review never ends. */
  keptAt: z.iso.datetime().optional(),
});
type ReviewedChange = z.infer<typeof ReviewedChange>;

/** A patch or a snapshot is deleted when its review ends. */
function outlivesReview(change: ChangeRef): boolean {
  return change.kind === 'git' ? change.snapshot === undefined : change.kind !== 'patch';
}

function canRunAgain({ change, files }: ReviewedChange): boolean {
  return outlivesReview(change) || !files.some(({ isCut }) => isCut);
}

/** The redacted hunks of each review, which outlive a snapshot, a patch or a mirror. */
@Injectable()
export class ReviewedChanges {
  private readonly changes: Collection<ReviewedChange>;
  /** For each scope, the local repository that it was last reviewed in. */
  private readonly roots: Collection<string>;

  constructor(records: Records) {
    this.changes = records.collection({ name: 'reviewed-changes', schema: ReviewedChange });
    this.roots = records.collection({ name: 'reviewed-folders', schema: z.string() });
  }

  async keep(
    request: ReviewRequest,
    outline: ChangeOutline,
    files: readonly ChangedFile[],
    overlay: Overlay | undefined,
  ): Promise<void> {
    const { reviewId, scope, change, useMemory: usedMemory } = request;
    const { description, messageSecrets, commitSecrets, unscanned, pull } = outline;
    const config = outlivesReview(change) ? undefined : outline.config;
    const kept = { change, usedMemory, url: pull?.url, description, messageSecrets, config };
    const keptAt = new Date().toISOString();
    await this.changes.put([reviewId], {
      ...kept,
      commitSecrets,
      unscanned,
      keptAt,
      overlay: overlay && keptOverlay(overlay),
      files: keptFiles(files, !outlivesReview(change)),
    });
    if (change.kind === 'git') await this.roots.update([scope], () => change.repo);
  }

  delete(reviewId: string): Promise<void> {
    return this.changes.delete([reviewId]);
  }

  /** The ids of their reviews. It reads every change. */
  async *keptBefore(day: string): AsyncIterable<string> {
    for await (const { key, value } of this.changes.list())
      if (value.keptAt !== undefined && value.keptAt < day) yield* key;
  }

  folders(): Promise<{ scope: string; dir: string }[]> {
    return Array.fromAsync(this.roots.list(), ({ key: [scope = ''], value: dir }) => ({ scope, dir }));
  }

  async diffOf({ id, scope }: Review): Promise<ReviewDiff> {
    const kept = await this.get(id);
    const { change, description, url, usedMemory, files } = kept;
    const commits =
      change.kind === 'patch'
        ? {}
        : { base: change.base, head: outlivesReview(change) ? change.head : undefined };
    return {
      ...{ scope, kind: change.kind, description, url, usedMemory, ...commits },
      canRunAgain: canRunAgain(kept),
      canExplore: outlivesReview(change),
      files: files.map(diffFileOf),
    };
  }

  async sourceOf({ id, title }: Review): Promise<OutputOf<typeof GetReviewSource>['source']> {
    const kept = await this.get(id);
    const { change, description, messageSecrets, commitSecrets, unscanned, config, overlay } = kept;
    if (outlivesReview(change)) return { kind: 'change', change };
    if (!canRunAgain(kept))
      throw new PrecedentError('too-large', 'That change was too large to keep whole. Send it again.');
    // They were kept riskiest first, and a change lists them by path.
    const files = kept.files
      .map(({ isCut, ...file }) => ({ ...file, blame: [] }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
    const checkout = config && { config, notices: [] };
    return {
      kind: 'patch',
      patch: { title, description, messageSecrets, commitSecrets, unscanned, files, checkout, overlay },
    };
  }

  private async get(reviewId: string): Promise<ReviewedChange> {
    const kept = await this.changes.get([reviewId]);
    if (kept) return kept;
    throw new PrecedentError(
      'not-found',
      `The change of review ${reviewId} was not kept. Start a new review of it.`,
    );
  }
}

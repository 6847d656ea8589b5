import { Injectable } from '@nestjs/common';
import type { ReviewSource } from '@precedent/api';
import { Bus } from '@precedent/bus';
import { bareUrl, preparePatch, sendPreparedPatch } from '@precedent/change';
import {
  GetReview,
  GetReviewSource,
  hasCode,
  LocatePull,
  OpenBranchChange,
  OpenPullChange,
  PATIENTLY,
  StartReview,
  type OutputOf,
  type Overlay,
  type SentTo,
} from '@precedent/contracts';
import type { Caller } from '../access/caller.js';
import { RepositoryAccess } from '../access/repository-access.service.js';
import { Runs } from '../runs/runs.store.js';
import { redactOverlay, redactPrepared } from './redact-prepared.js';
import { withoutFolder } from './without-folder.js';

/** A pinned change, or a redacted patch that the gateway does not have yet. */
type Opened = OutputOf<typeof GetReviewSource>;
type Wanted = Omit<SentTo<typeof StartReview>, 'scope' | 'change'>;

/** Checks that the caller may review a change, opens it, and has workflow start the review. */
@Injectable()
export class ReviewRequests {
  constructor(
    private readonly bus: Bus,
    private readonly repositories: RepositoryAccess,
    private readonly runs: Runs,
  ) {}

  /** Reads and fetches nothing until the caller is known to have a role in the scope. */
  async open(from: ReviewSource, caller: Caller): Promise<Opened> {
    if (from.kind === 'review') return this.reopen(from.reviewId, caller);
    if (from.scope !== undefined) caller.requireRole(from.scope);
    if (from.kind === 'pull') {
      const url = bareUrl(from.url);
      caller.requireRole((await this.bus.request(LocatePull, { url })).scope);
      const { change, scope } = await this.bus.request(OpenPullChange, { url }, PATIENTLY);
      return { scope: from.scope ?? scope, source: { kind: 'change', change } };
    }
    const { scope } = from;
    if (from.kind === 'branch') {
      const change = await this.bus.request(OpenBranchChange, { scope, branch: from.branch }, PATIENTLY);
      return { scope, source: { kind: 'change', change } };
    }
    if (from.kind === 'patch')
      return { scope, source: { kind: 'patch', patch: await preparePatch(Buffer.from(from.text)) } };
    const overlay = await this.ifReadable(from.overlay, caller);
    const patch = {
      ...(await redactPrepared(from.patch)),
      overlay: overlay && (await redactOverlay(overlay)),
    };
    return { scope, source: { kind: 'patch', patch } };
  }

  async start({ scope, source }: Opened, wanted: Wanted): Promise<void> {
    const { reviewId } = wanted;
    // Recorded first, so that a stored patch is deleted whatever happens next.
    await this.runs.begin(['review', reviewId], {
      scope,
      patchId: source.kind === 'patch' ? reviewId : undefined,
    });
    const change =
      source.kind === 'patch'
        ? await sendPreparedPatch(this.bus, source.patch, { patchId: reviewId, scope })
        : source.change;
    try {
      const request = { ...wanted, scope, change, checkConfig: true };
      await withoutFolder(change, this.bus.request(StartReview, request, PATIENTLY));
    } catch (error) {
      // After a timeout the review may have started all the same, and then it needs its patch.
      if (!hasCode(error, 'unavailable')) await this.runs.end(['review', reviewId]);
      throw error;
    }
  }

  async reopen(reviewId: string, caller: Caller): Promise<Opened> {
    await caller.find('review', this.bus.request(GetReview, { reviewId }));
    const { scope, source } = await this.bus.request(GetReviewSource, { reviewId });
    if (source.kind === 'change') {
      await this.repositories.requireRoleForChange(caller, source.change);
      return { scope, source };
    }
    const overlay = await this.ifReadable(source.patch.overlay, caller);
    return { scope, source: { kind: 'patch', patch: { ...source.patch, overlay } } };
  }

  /** Without the role in the repository's own scope, the change is reviewed alone, and the review says so. */
  private async ifReadable(overlay: Overlay | undefined, caller: Caller): Promise<Overlay | undefined> {
    return overlay && (await this.repositories.allows(caller, overlay.repository)) ? overlay : undefined;
  }
}

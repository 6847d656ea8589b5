import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  GetReview,
  hasCode,
  MARKER,
  PrecedentError,
  ReviewPublished,
  type InputOf,
  type OutputOf,
  type PublishReview,
  type PullRef,
  type Review,
  type TrackedFinding,
} from '@precedent/contracts';
import { isSameCommit } from '../hosts/addresses.js';
import type { Host } from '../hosts/host.js';
import { Hosts } from '../hosts/hosts.service.js';
import { Discussion } from '../pulls/discussion.js';
import { lookAt, Looks } from '../pulls/looks.js';
import { PullStates } from '../pulls/pull-state.store.js';
import { Watchlist } from '../sweep/watchlist.store.js';
import { COVER, inlineComment, restated, summaryComment } from './comments.js';
import { afterReview, hasChanged } from './standing.js';

type Result = OutputOf<typeof PublishReview>;

const MOVED_ON = { skipped: 'The pull request has had a newer push.' };

interface Posting {
  readonly host: Host;
  readonly ref: PullRef;
  readonly head: string;
  readonly review: Review;
}

/** Makes the host show a review. It posts only what the host lacks, so a retry after any failure is safe. */
@Injectable()
export class Publisher {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly hosts: Hosts,
    private readonly states: PullStates,
    private readonly watchlist: Watchlist,
    private readonly looks: Looks,
  ) {}

  async publish({ reviewId, withoutModel }: InputOf<typeof PublishReview>): Promise<Result> {
    const review = await this.bus.request(GetReview, { reviewId });
    if (!review.pull)
      throw new PrecedentError('invalid-input', 'Only the review of a pull request can be posted.');
    const { ref, head } = review.pull;
    if (review.model === null && !withoutModel && !this.settings.hosts.postWithoutModel) {
      await this.states.inTurn(ref, () => this.states.noteUnposted(ref, reviewId, 'no-model'));
      return {
        skipped:
          'No model read the code. To post all the same, pass --no-model or set PRECEDENT_POST_WITHOUT_MODEL.',
      };
    }
    const host = await this.hosts.of(ref);
    const result = await this.states.inTurn(ref, async (): Promise<Result> => {
      this.looks.take(ref);
      const { pull, discussion } = await lookAt(host, ref);
      if (!isSameCommit(pull.head, head)) return MOVED_ON;
      if (pull.state === 'closed') {
        await this.states.noteUnposted(ref, reviewId, 'closed');
        return { skipped: 'The pull request is closed.' };
      }
      return this.post({ host, ref, head, review }, discussion).catch((error: unknown) => {
        if (hasCode(error, 'conflict')) return MOVED_ON;
        throw error;
      });
    });
    if ('skipped' in result) return result;

    if (result.posted > 0) await this.watchlist.poll(ref, true);
    await this.bus.publish(ReviewPublished, { reviewId, scope: review.scope, ...result }, reviewId);
    return result;
  }

  private async post(posting: Posting, before: Discussion): Promise<Result> {
    const { host, ref, head, review } = posting;
    if (host.unknownSelfError && !before.self && before.said.some(({ comment }) => MARKER.test(comment.body)))
      throw new PrecedentError('invalid-input', host.unknownSelfError);
    const known = before.tracking.findings;
    const { units, findings, questions } = afterReview(review, before.tracking);

    const posted = await postNew(
      posting,
      findings.filter(({ id }) => !known.some((other) => other.id === id)),
    );
    for (const old of before.findings) {
      const finding = findings.find(({ id }) => id === old.finding.id);
      if (!finding || !hasChanged(old.finding, finding)) continue;
      await host.edit(ref, old.thread, old.comment, restated(old, finding, head));
    }

    // Read again for the addresses of the new comments. The summary goes last, as it says that all is done.
    const { findings: inline, summary } = posted > 0 ? await Discussion.read(host, ref) : before;
    const standings = findings.map((finding) => ({
      ...finding,
      url: inline.find((one) => one.finding.id === finding.id)?.comment.url,
    }));
    const body = summaryComment(review, { head, units, questions }, standings, host.traits);
    if (summary && summary.comment.body !== body) await host.edit(ref, summary.thread, summary.comment, body);
    const { url: summaryUrl } = summary?.comment ?? (await host.post(ref, body));

    const wasOpen = ({ id }: TrackedFinding): boolean =>
      known.some((other) => other.id === id && other.state === 'open');
    return {
      pull: ref,
      summaryUrl,
      posted,
      fixed: findings.filter((one) => one.state === 'fixed' && wasOpen(one)).length,
      standings: standings.map(({ id, state, url }) => ({ id, state, url })),
    };
  }
}

/** A finding outside the diff, or whose line the host refuses, is left for the summary. */
async function postNew(
  { host, ref, head, review }: Posting,
  unposted: readonly TrackedFinding[],
): Promise<number> {
  const comments = review.findings
    .flatMap((finding) => {
      const tracked = unposted.find(({ id }) => id === finding.id);
      return tracked && finding.inDiff ? inlineComment(finding, tracked, host.traits) : [];
    })
    .filter(({ body }) => body.length <= host.traits.maxCharacters);
  if (comments.length === 0) return 0;
  return comments.length - (await host.postInline(ref, head, comments, COVER)).length;
}

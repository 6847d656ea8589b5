import { Injectable } from '@nestjs/common';
import {
  hasCode,
  MARKER,
  PrecedentError,
  type Finding,
  type HostedPull,
  type OutputOf,
  type PostReview,
  type PullRef,
  type Review,
  type TrackedFinding,
} from '@precedent/contracts';
import { isSameCommit, type Host } from '@precedent/hosts';
import { Changes } from '../changes.service.js';
import { Hosts } from '../hosts/hosts.service.js';
import { Discussion } from '../pulls/discussion.js';
import { readPull } from '../pulls/recent-reads.js';
import { PullChanges } from '../pulls/pull-changes.service.js';
import { PullLeases } from '../pulls/pull-leases.service.js';
import { chooseInline, COVER, inlineComment, restated, summaryComment } from './comments.js';
import { afterReview, hasChanged } from './tracking.js';

type Result = OutputOf<typeof PostReview>;

interface Posting {
  readonly host: Host;
  readonly ref: PullRef;
  readonly pull: HostedPull;
  readonly head: string;
  readonly review: Review;
}

/** Makes the host show a review. It posts only what the host lacks, so a retry after any failure is safe. */
@Injectable()
export class ReviewPoster {
  constructor(
    private readonly hosts: Hosts,
    private readonly leases: PullLeases,
    private readonly pulls: PullChanges,
    private readonly changes: Changes,
  ) {}

  async show(ref: PullRef, head: string, review: Review): Promise<Result> {
    const host = await this.hosts.of(ref);
    return this.leases.inTurn(ref, async (): Promise<Result> => {
      const { pull, discussion } = await readPull(host, ref);
      if (!isSameCommit(pull.head, head)) return { skipped: 'moved-on' };
      if (pull.state === 'closed') return { skipped: 'closed' };
      try {
        return await this.post({ host, ref, pull, head, review }, discussion);
      } catch (error) {
        if (hasCode(error, 'conflict')) return { skipped: 'moved-on' };
        throw error;
      }
    });
  }

  private async post(posting: Posting, before: Discussion): Promise<Result> {
    const { host, ref, head, review } = posting;
    if (host.unknownSelfError && !before.self && before.said.some(({ comment }) => MARKER.test(comment.body)))
      throw new PrecedentError('invalid-input', host.unknownSelfError);
    const known = before.tracking.findings;
    const { units, findings, questions } = afterReview(review, before.tracking);

    const fresh = review.findings.filter(({ id }) => !known.some((other) => other.id === id));
    const limit = fresh.some(({ convention }) => convention) ? await this.conventionLimit(posting) : 0;
    const commented = before.findings.map(({ finding }) => finding);
    const posted = await postNew(posting, chooseInline(fresh, commented, limit), findings);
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

  /** Like every setting, it is read from the base commit. */
  private async conventionLimit({ ref, pull }: Posting): Promise<number> {
    const change = await this.pulls.pin(ref, pull);
    return (await this.changes.read(change, (reader) => reader.config())).inlineConventions;
  }
}

/** A finding whose line the host refuses, is left for the summary. */
async function postNew(
  { host, ref, head }: Posting,
  chosen: readonly Finding[],
  all: readonly TrackedFinding[],
): Promise<number> {
  const comments = chosen
    .flatMap((finding) => {
      const tracked = all.find(({ id }) => id === finding.id);
      return tracked ? inlineComment(finding, tracked, host.traits) : [];
    })
    .filter(({ body }) => body.length <= host.traits.maxCharacters);
  if (comments.length === 0) return 0;
  return comments.length - (await host.postInline(ref, head, comments, COVER)).length;
}

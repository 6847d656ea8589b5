import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { GetReview, PATIENTLY, PublishReview, type Review } from '@precedent/contracts';
import { listedFindings, renderSlackSummary } from '@precedent/report';
import { PendingReplies, TRY_AGAIN } from '../posts/pending-replies.service.js';
import { Posts } from '../posts/posts.service.js';
import { ignoreRefusal } from '../slack/failures.js';
import { SlackGuard } from '../slack/slack.guard.js';
import { afterPosting, isAllFixed } from './finding-states.js';
import { isAllowedInChannel, type Job } from './job.js';
import { Jobs, type JobRef } from './jobs.store.js';

const NO_LONGER_ALLOWED =
  'I cannot show that review in this channel any more. Ask the operator which repositories it is tied to.';

type Posted = Pick<Job, 'standings' | 'summaryUrl' | 'unposted'>;

/** Posts a finished review's summary in its thread, and keeps that message up to date. */
@Injectable()
export class Summaries {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly slack: SlackGuard,
    private readonly posts: Posts,
    private readonly pendingReplies: PendingReplies,
    private readonly jobs: Jobs,
  ) {}

  /** Safe to repeat from any point. */
  async deliver(reviewId: string): Promise<void> {
    const { thread, jobId } = (await this.pendingReplies.get(reviewId)) ?? {};
    if (!thread || !jobId) return;
    const job = await this.jobs.get({ id: jobId, thread });
    // Otherwise a later answer has started another review.
    if (job && (job.awaiting ?? job.reviewId) === reviewId) await this.conclude(job, reviewId);
    await this.pendingReplies.remove(reviewId);
  }

  /** Changes a job and redraws its summary. */
  revise(ref: JobRef, change: (job: Job) => Partial<Job>): Promise<void> {
    return this.jobs.withLock(ref, async () => {
      const job = await this.jobs.update(ref, change);
      if (!job?.reviewId || !isAllowedInChannel(this.settings.slack, job)) return;
      const review = await this.bus.request(GetReview, { reviewId: job.reviewId });
      const summary = renderSlackSummary(review, {
        standings: job.standings,
        pullUrl: job.summaryUrl,
        consoleUrl: this.settings.slack.consoleUrl,
        notes: notesOn(job),
      });
      const summaryTs = await this.posts.show(job.thread, job.id, summary);
      if (summaryTs !== job.summaryTs) await this.jobs.update(job, () => ({ summaryTs }));

      const siblings = (await this.jobs.list(job.thread)).filter(
        ({ summonsTs }) => summonsTs === job.summonsTs,
      );
      if (isAllFixed(siblings))
        await this.slack
          .react(job.thread, job.summonsTs, 'white_check_mark')
          .catch(ignoreRefusal('message_not_found'));
    });
  }

  private async conclude(job: Job, reviewId: string): Promise<void> {
    const stillAwaited = ({ awaiting }: Job): string | undefined =>
      awaiting === reviewId ? undefined : awaiting;
    const decline = async (words: string): Promise<void> => {
      await this.posts.say(job.thread, reviewId, words);
      await this.jobs.update(job, (now) => ({ awaiting: stillAwaited(now) }));
    };
    if (!isAllowedInChannel(this.settings.slack, job)) return decline(NO_LONGER_ALLOWED);
    const review = await this.bus.request(GetReview, { reviewId });
    // A leaked secret is found without a model, and is worth a summary even so.
    if (review.status === 'failed' && (review.findings.length === 0 || reviewId !== job.id))
      return decline(`The review failed. ${review.problems.slice(0, 3).join(' ')} ${TRY_AGAIN}`);
    const posted = await this.postOnHost(review);
    await this.revise(job, (now) => ({
      ...posted,
      reviewId,
      awaiting: stillAwaited(now),
      asOf: review.createdAt,
      listed: listedFindings(review).map(({ id }) => id),
      standings: afterPosting(now.standings, posted.standings),
    }));
  }

  /** A review that was paid for reaches the thread, even if its host will not take it. */
  private async postOnHost({ id: reviewId, pull }: Review): Promise<Posted> {
    const nowhere = { standings: [], summaryUrl: undefined, unposted: undefined };
    if (!pull) return nowhere;
    try {
      const result = await this.bus.request(PublishReview, { reviewId }, PATIENTLY);
      if ('skipped' in result) return { ...nowhere, unposted: result.skipped };
      return { standings: result.standings, summaryUrl: result.summaryUrl, unposted: undefined };
    } catch (error) {
      return { ...nowhere, unposted: await this.pendingReplies.explainOrRetry(reviewId, error) };
    }
  }
}

function notesOn({ id, reviewId, unposted, isDisputed }: Job): string[] {
  return [
    unposted && `This review is not on the pull request, or not in full. ${unposted}`,
    reviewId !== id && 'Reviewed again with what was answered in this thread.',
    isDisputed && 'Disputed in this thread. To have that remembered, press Reject on the finding meant.',
  ].filter((note) => typeof note === 'string');
}

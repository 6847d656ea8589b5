import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { GetReview, type InputOf, type ReviewPublished } from '@precedent/contracts';
import { renderSlackAnnouncement } from '@precedent/report';
import { Posts } from '../posts/posts.service.js';
import { afterPosting } from './finding-states.js';
import { wasAskedInSlack } from './job.js';
import { Jobs, keyOfPull } from './jobs.store.js';
import { Summaries } from './summaries.service.js';

/** When a review is posted on a pull request, updates the threads about it and the announcement channel. */
@Injectable()
export class PostedReviews {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly posts: Posts,
    private readonly jobs: Jobs,
    private readonly summaries: Summaries,
  ) {}

  async show({
    reviewId,
    scope,
    pull,
    standings,
    summaryUrl,
  }: InputOf<typeof ReviewPublished>): Promise<void> {
    const { consoleUrl } = this.settings.slack;
    const channel = wasAskedInSlack(reviewId) ? undefined : this.settings.slack.announceChannelOf(scope);
    const jobs = await this.jobs.on(pull);
    if (!channel && jobs.length === 0) return;
    const review = await this.bus.request(GetReview, { reviewId });

    // Events may come in any order, and `Summaries.deliver` shows a job's own review.
    const steps: Promise<unknown>[] = jobs.map(async (ref) => {
      const job = await this.jobs.get(ref);
      if (!job || [job.awaiting, job.reviewId].includes(reviewId)) return;
      await this.summaries.revise(ref, (now) =>
        (now.asOf ?? '') > review.createdAt
          ? {}
          : { asOf: review.createdAt, standings: afterPosting(now.standings, standings) },
      );
    });
    if (channel) {
      const announcement = renderSlackAnnouncement(review, { standings, pullUrl: summaryUrl, consoleUrl });
      steps.push(this.posts.show({ channel }, keyOfPull(pull).join('/'), announcement, review.createdAt));
    }
    // One archived channel must not stop the others from being updated.
    for (const step of await Promise.allSettled(steps)) if (step.status === 'rejected') throw step.reason;
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  GetReview,
  OpenPullChange,
  PATIENTLY,
  PrecedentError,
  StoreAnswers,
  type SlackMessage,
} from '@precedent/contracts';
import { reviewIdFor, type Job } from '../reviews/job.js';
import { Jobs } from '../reviews/jobs.store.js';
import { ReviewRequests } from '../reviews/review-requests.service.js';

const MAX_ANSWERS = 3;

/** Takes the answer to a review's question into a new review. */
@Injectable()
export class Answers {
  constructor(
    private readonly bus: Bus,
    private readonly jobs: Jobs,
    private readonly reviewRequests: ReviewRequests,
  ) {}

  /** `said` has the words of the thread's messages by `ts`, since no earlier answer is kept here. */
  async take(
    job: Job,
    askedIn: string,
    { ts }: SlackMessage,
    said: ReadonlyMap<string, string>,
  ): Promise<void> {
    const isNew = !job.answers.some((answer) => answer.ts === ts);
    if (isNew) await this.prepare(job, askedIn, ts, said);
    await this.reviewRequests.start(job, isNew ? job.awaiting : undefined);
  }

  private async prepare(
    job: Job,
    askedIn: string,
    ts: string,
    said: ReadonlyMap<string, string>,
  ): Promise<void> {
    if (job.answers.length >= MAX_ANSWERS)
      throw new PrecedentError('too-large', `One review takes in ${MAX_ANSWERS} answers at most.`);
    const { url } = job;
    const change = url ? (await this.bus.request(OpenPullChange, { url }, PATIENTLY)).change : job.change;
    if (!change) throw new PrecedentError('not-found', 'A snippet is kept for a day, and that one is gone.');

    const answers = [...job.answers, { ts, reviewId: askedIn }];
    const questions: string[] = [];
    for (const reviewId of new Set(answers.map((answer) => answer.reviewId)))
      questions.push(...(await this.bus.request(GetReview, { reviewId })).questions);
    const reviewId = reviewIdFor(job.thread, ts, job.id);
    await this.bus.request(StoreAnswers, {
      reviewId,
      questions: [...new Set(questions)],
      answers: answers.flatMap((answer) => said.get(answer.ts) ?? []),
    });
    await this.jobs.update(job, () => ({ change, answers, awaiting: reviewId }));
  }
}

import { randomUUID } from 'node:crypto';
import { EventAbandoned, type Bus } from '@precedent/bus';
import {
  GetReview,
  halvesOf,
  ImportMemories,
  LearnDocuments,
  OpenGitChange,
  PATIENTLY,
  PrecedentError,
  ReviewProgressed,
  ReviewRequested,
  type Review,
  type SentTo,
} from '@precedent/contracts';
import type { Context } from '../../context.js';
import { learnHistory } from '../learn-history.js';
import { SAMPLE_SCOPE as scope } from './sample.js';
import { sampleMemories } from './threads.js';

/** The branch on which memory has most to say. */
const COMPARED = 'express-checkout';

export interface Rehearsed {
  readonly reviews: readonly { branch: string; review: Review }[];
  readonly comparison: { id: string; branch: string; without: Review; with: Review };
}

/** Does what a team would: imports its threads, learns its repository, and has its open branches reviewed. */
export async function rehearse(
  context: Context,
  bus: Bus,
  dir: string,
  branches: readonly string[],
): Promise<Rehearsed> {
  const { terminal } = context;
  const by = 'sample';
  terminal.progress("Learning the sample team's threads");
  terminal.notices(
    (await bus.request(ImportMemories, { scope, by, rows: await sampleMemories() }, PATIENTLY)).notices,
  );
  await bus.request(LearnDocuments, { scope, by, from: { dir } }, PATIENTLY);
  await learnHistory(context, { bus, scope, by, code: { dir } }, { dir });

  const review = async (
    branch: string,
    options: Partial<SentTo<typeof ReviewRequested>> = {},
  ): Promise<Review> => {
    const change = await bus.request(OpenGitChange, { dir, head: branch });
    return reviewed(bus, { reviewId: randomUUID(), scope, change, ...options });
  };
  const reviews = [];
  for (const branch of branches) {
    terminal.progress(`Reviewing ${branch}`);
    reviews.push({ branch, review: await review(branch) });
  }

  terminal.progress(`Reviewing ${COMPARED} without memory and with it`);
  const comparisonId = randomUUID();
  const halves = halvesOf(comparisonId);
  const without = await review(COMPARED, { comparisonId, reviewId: halves.without, useMemory: false });
  const remembering = await review(COMPARED, { comparisonId, reviewId: halves.with });
  return { reviews, comparison: { id: comparisonId, branch: COMPARED, without, with: remembering } };
}

async function reviewed(bus: Bus, request: SentTo<typeof ReviewRequested>): Promise<Review> {
  const { reviewId } = request;
  const { promise: outcome, resolve } = Promise.withResolvers<string | undefined>();
  const subscriptions = [
    await bus.listen(ReviewProgressed, (progress) => {
      if (progress.reviewId === reviewId && progress.stage === 'done') resolve(undefined);
    }),
    await bus.listen(EventAbandoned, ({ payload, message }) => {
      if (payload.includes(reviewId)) resolve(message);
    }),
  ];
  await bus.publish(ReviewRequested, request, reviewId);
  const failure = await outcome;
  await Promise.all(subscriptions.map((subscription) => subscription.close()));
  if (failure !== undefined)
    throw new PrecedentError('internal', `A review of the sample broke off: ${failure}`);
  return bus.request(GetReview, { reviewId });
}

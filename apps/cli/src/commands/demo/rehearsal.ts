import { randomUUID } from 'node:crypto';
import type { Bus } from '@precedent/bus';
import {
  halvesOf,
  ImportMemories,
  LearnDocuments,
  OpenGitChange,
  PATIENTLY,
  PrecedentError,
  type Review,
  type SentTo,
  type StartReview,
} from '@precedent/contracts';
import type { Context } from '../../context.js';
import { learnHistory } from '../learn-history.js';
import { requestReview } from '../request-review.js';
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
    options: Partial<SentTo<typeof StartReview>> = {},
  ): Promise<Review> => {
    const change = await bus.request(OpenGitChange, { dir, head: branch });
    return requestReview(
      bus,
      { reviewId: randomUUID(), scope, change, ...options },
      { brokeOff: (cause) => new PrecedentError('internal', `A review of the sample broke off: ${cause}`) },
    );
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

import type { SlackSettings } from '@precedent/config';
import { ChangeRef, digest, FindingStanding, Scope } from '@precedent/contracts';
import { z } from 'zod';
import { Thread } from '../slack/threads.store.js';

/** One link or paste, and its summary. It holds no words of a person, a model or a memory, so `forget` need not reach it. */
export const Job = z.object({
  /** Also the id of its first review, and the name of its summary. */
  id: z.string(),
  thread: Thread,
  /** The message that asked for the review. */
  summonsTs: z.string(),
  at: z.number(),
  scope: Scope,
  /** Absent once a snippet's code has been deleted. */
  change: ChangeRef.optional(),
  url: z.string().optional(),
  /** The review that is under way, and the one that the summary shows. */
  awaiting: z.string().optional(),
  reviewId: z.string().optional(),
  summaryTs: z.string().optional(),
  /** The ids of the findings in the summary. */
  listed: z.array(z.string()).default([]),
  /** The state of each finding, and what people said of it in Slack. */
  standings: z
    .array(FindingStanding.extend({ opinion: z.enum(['accepted', 'disputed']).optional() }))
    .default([]),
  /** When the review that the standings come from ended. */
  asOf: z.string().optional(),
  summaryUrl: z.string().optional(),
  /** Why the review is not on its pull request. */
  unposted: z.string().optional(),
  /** The messages that answered a question, each with the review that asked it. */
  answers: z.array(z.object({ ts: z.string(), reviewId: z.string() })).default([]),
  /** Somebody pushed back, and it was not clear on what. */
  isDisputed: z.boolean().default(false),
});
export type Job = z.infer<typeof Job>;

const REVIEW_PREFIX = 'slack-';

/** Deterministic, so that a retry does not start a second review. */
export function reviewIdFor({ channel }: Thread, ts: string, subject: string): string {
  return REVIEW_PREFIX + digest([channel, ts, subject]);
}

export function wasAskedInSlack(reviewId: string): boolean {
  return reviewId.startsWith(REVIEW_PREFIX);
}

/** A channel that names no one repository has a memory of its own. */
export function snippetScope(slack: SlackSettings, channel: string): Scope {
  return slack.memoryOf(channel) ?? `slack:${channel}`;
}

/** Checked on each use, since the operator may have removed the repository from the channel after the review. */
export function isAllowedInChannel(slack: SlackSettings, { thread: { channel }, scope }: Job): boolean {
  return (
    slack.allows(channel, scope) || (slack.channels.has(channel) && scope === snippetScope(slack, channel))
  );
}

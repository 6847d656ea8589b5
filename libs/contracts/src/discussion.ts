import { z } from 'zod';
import { ScopeSettings } from './memory/memory.js';
import { PullRef, RepositoryRef } from './pull.js';
import { FindingStanding, TrackedFinding } from './review.js';

// A pull request as the gateway describes it to workflow. None of it holds the text of a title or a comment.

export const Account = z.object({ id: z.string(), login: z.string(), isBot: z.boolean() });
export type Account = z.infer<typeof Account>;

export const ListedPull = z.object({
  number: z.int(),
  url: z.string(),
  state: z.enum(['open', 'merged', 'closed']),
  author: Account,
  updatedAt: z.string(),
});
export type ListedPull = z.infer<typeof ListedPull>;

export const HostedPull = ListedPull.extend({
  isDraft: z.boolean(),
  visibility: ScopeSettings.shape.visibility,
  head: z.string(),
  /** Where git finds the head. Absent when the fork is gone. */
  source: z.object({ repository: RepositoryRef, ref: z.string() }).optional(),
  target: z.object({ branch: z.string(), commit: z.string() }),
});
export type HostedPull = z.infer<typeof HostedPull>;

export const CommentFacts = z.object({
  id: z.string(),
  author: Account,
  createdAt: z.string(),
  url: z.string(),
  mayHaveVotes: z.boolean(),
});

/** `ask` is a mention with no command word. */
export const BotCommand = z.enum(['review', 'learn', 'remember', 'accept', 'reject', 'ask']);
export type BotCommand = z.infer<typeof BotCommand>;

/** A person's comment that mentions the bot, or follows one of its findings. */
export const MessageToBot = z.object({
  comment: CommentFacts,
  command: BotCommand.optional(),
  /** The ids of the findings that it follows in its thread. */
  about: z.array(z.string()),
  isAnswered: z.boolean(),
});
export type MessageToBot = z.infer<typeof MessageToBot>;

const FindingStatus = TrackedFinding.pick({ id: true, state: true, source: true });

export const FindingComment = z.object({
  finding: FindingStatus,
  comment: CommentFacts,
  hasReplies: z.boolean(),
});
export type FindingComment = z.infer<typeof FindingComment>;

export const DiscussionFacts = z.object({
  /** The commit that the bot's summary is about, if there is a summary. */
  summaryHead: z.string().optional(),
  /** When the summary was first posted. Absent until a model has read some of the change. */
  reviewedAt: z.string().optional(),
  /** All that the pull request shows, in a comment of their own or in the summary. */
  findings: z.array(FindingStatus),
  findingComments: z.array(FindingComment),
  /** Oldest first. */
  messages: z.array(MessageToBot),
  /** Changes when the finished threads between people do. Absent when there are none. */
  finishedThreadsDigest: z.string().optional(),
});
export type DiscussionFacts = z.infer<typeof DiscussionFacts>;

/** What came of posting a review. */
export const Published = z.object({
  pull: PullRef,
  summaryUrl: z.string(),
  /** How many findings got a comment of their own this time, and how many were marked fixed. */
  posted: z.int(),
  fixed: z.int(),
  /** Those of earlier pushes too. */
  standings: z.array(FindingStanding).default([]),
});

import { z } from 'zod';
import { ChangeRef, PullChangeRef } from '../change.js';
import { Account, CommentFacts, DiscussionFacts, HostedPull, ListedPull, Published } from '../discussion.js';
import { ThreadRow } from '../memory/import-row.js';
import { PullRef, RepositoryRef } from '../pull.js';
import { Citation, Review } from '../review.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';
import { ReadReply } from './reasoning.js';

// What workflow asks of the gateway about pull requests. Each write reads the host first, under the pull request's
// lease, so it is safe to repeat. A host's rate limit is an `unavailable` error with `until`.

const OfPull = z.object({ ref: PullRef });
const Nothing = z.object({});

export const ReadPull = request(
  'gateway.pull.read.v1',
  OfPull,
  z.object({ scope: Scope, pull: HostedPull, discussion: DiscussionFacts }),
);

/** Fetches the commits of a pull request that has just been read. */
export const PinPull = request('gateway.pull.pin.v1', OfPull.extend({ pull: HostedPull }), PullChangeRef);

/** Reads a pull request without its discussion, and fetches its commits. */
export const PinPullAtUrl = request(
  'gateway.pull.pin-url.v1',
  z.object({ url: z.string() }),
  z.object({ change: ChangeRef, scope: Scope, visibility: HostedPull.shape.visibility }),
);

/** The words of a message to the bot, and its thread up to it, redacted. `not-found` once it is deleted. */
export const ReadMessage = request(
  'gateway.message.read.v1',
  OfPull.extend({ commentId: z.string() }),
  ReadReply.input.pick({ ownWords: true, place: true, messages: true, findings: true }),
);

/** The thumbs on each of these comments, in their order. */
export const ReadVotes = request(
  'gateway.votes.read.v1',
  OfPull.extend({ comments: z.array(CommentFacts) }),
  z.array(z.array(z.object({ by: Account, isUp: z.boolean() }))),
);

/** Whether the account has write access, or is on the operator's list. */
export const MayTeach = request(
  'gateway.teacher.check.v1',
  z.object({ repository: RepositoryRef, account: Account }),
  z.boolean(),
);

/** What teachers said in the finished threads between people, redacted. Threads on ignored files are left out. */
export const ReadFinishedThreads = request(
  'gateway.threads.read-finished.v1',
  /** `inBackground` has it give way to live reviews. */
  OfPull.extend({ pull: ListedPull, inBackground: z.boolean() }),
  z.array(ThreadRow),
);

/** One page, in every state, the latest first. It gives way to live reviews. */
export const ListPulls = request(
  'gateway.pulls.list.v1',
  z.object({
    repository: RepositoryRef,
    order: z.enum(['created', 'updated']),
    cursor: z.string().optional(),
  }),
  z.object({ items: z.array(ListedPull), next: z.string().optional() }),
);

/** A digest of what can change on a pull request without its host calling it updated. It gives way to live reviews. */
export const DigestPullActivity = request('gateway.pull.digest-activity.v1', OfPull, z.string());

/** Posts whatever of the review the host lacks. One that fits no message is first sent with `StorePatchPart`. */
export const PostReview = request(
  'gateway.review.post.v1',
  OfPull.extend({
    head: z.string(),
    review: z.union([Review, z.object({ storedAs: z.string(), parts: z.int() })]),
  }),
  z.union([Published, z.object({ skipped: z.enum(['moved-on', 'closed']) })]),
);

/** Answers a comment, unless the bot has already. */
export const PostReply = request(
  'gateway.reply.post.v1',
  OfPull.extend({ commentId: z.string(), text: z.string(), citations: z.array(Citation) }),
  Nothing,
);

/** Comments on the whole pull request, unless a note with this id is there already. */
export const PostNote = request(
  'gateway.note.post.v1',
  OfPull.extend({ noteId: z.string(), text: z.string() }),
  Nothing,
);

/** Shows a rejection on a finding's own comment, or takes it away. */
export const RestateFinding = request(
  'gateway.finding.restate.v1',
  OfPull.extend({ head: z.string(), findingId: z.string(), state: z.enum(['open', 'rejected']) }),
  Nothing,
);

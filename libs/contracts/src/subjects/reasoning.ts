import { z } from 'zod';
import { ChangeRef } from '../change.js';
import { ErasedFinding, ErasedMemory } from '../erasure.js';
import { Diagnosis } from '../health.js';
import { Intent } from '../pull.js';
import { Citation, Depth, Finding, FindingFacts, Review, ReviewSummary } from '../review.js';
import { Scope } from '../scope.js';
import { event, request, signal } from '../subject.js';

export const ReviewRequested = event(
  'review.requested.v1',
  z.object({
    reviewId: z.string(),
    scope: Scope,
    change: ChangeRef,
    depth: Depth.optional(),
    useModel: z.boolean().default(true),
    useMemory: z.boolean().default(true),
    useCache: z.boolean().default(true),
    comparisonId: z.string().optional(),
    /** False for a review that a channel will see, even if its author has opted in. */
    useAuthorPatterns: z.boolean().default(true),
    /** For a pull request: whether the gateway is to post. */
    post: z.boolean().default(false),
    /** Whether to wait out a short outage of the model. By default, a review that is to be posted does. */
    mayWait: z.boolean().optional(),
  }),
);

/** What people answered to an earlier review's questions, already redacted. It is kept until this review ends. */
export const StoreAnswers = request(
  'reasoning.answers.store.v1',
  z.object({ reviewId: z.string(), questions: z.array(z.string()), answers: z.array(z.string()).min(1) }),
  z.object({}),
);

/** The last stage is `done`, sent once the review can be read. */
export const ReviewProgressed = signal(
  'review.progressed.v1',
  z.object({ reviewId: z.string(), stage: z.string(), detail: z.string() }),
);

/** A newer push has made this review pointless, and its model calls should stop. */
export const ReviewSuperseded = signal('review.superseded.v1', z.object({ reviewId: z.string() }));

export const ReviewCompleted = event(
  'review.completed.v1',
  z.object({
    reviewId: z.string(),
    scope: Scope,
    status: Review.shape.status,
    post: z.boolean().default(false),
  }),
);

export const GetReview = request('reasoning.review.get.v1', z.object({ reviewId: z.string() }), Review);

/** The reviews that ended from one moment up to another, oldest first. */
export const ListReviews = request(
  'reasoning.reviews.list.v1',
  z.object({ scope: Scope, from: z.iso.datetime(), to: z.iso.datetime() }),
  z.array(ReviewSummary),
);

/** Removes what reviews, findings and recorded model calls hold of forgotten memories, or of a person. */
export const EraseTraces = request(
  'reasoning.traces.erase.v1',
  z.object({
    memories: z.array(ErasedMemory),
    /** The `personDigest` of a name. */
    person: z.string().optional(),
  }),
  /** The same when it is asked again, so that a forgetting which failed halfway can be repeated. */
  z.object({ findings: z.array(ErasedFinding) }),
);

/** A finding as it was last raised. */
export const GetFinding = request(
  'reasoning.finding.get.v1',
  z.object({ findingId: z.string() }),
  z.object({
    scope: Scope,
    reviewId: z.string(),
    finding: FindingFacts,
    /** Whose change it was raised on, and in which pull request. */
    author: z.string().optional(),
    pr: z.int().optional(),
    url: z.string().optional(),
  }),
);

/** Null when none is configured. */
export const GetModel = request(
  'reasoning.model.get.v1',
  z.object({}),
  z.object({ model: z.string().nullable() }),
);

/** What the last message of a thread means and, if it asks something, the answer. */
export const ReadReply = request(
  'reasoning.reply.read.v1',
  z.object({
    /** Fail as `unavailable` while the model is down, rather than go by stock phrases. */
    mayWait: z.boolean().optional(),
    scope: Scope,
    /** Without it the model has no tools. */
    change: ChangeRef.optional(),
    /** What the thread is on. */
    place: z.object({ path: z.string(), line: z.int().optional() }).optional(),
    messages: z.array(z.object({ from: z.enum(['bot', 'person']), text: z.string() })).min(1),
    /** The last message without what it quotes, for when no model can read it. */
    ownWords: z.string(),
    useModel: z.boolean().default(true),
    /** For a thread on a whole review: what the message may be about. */
    findings: z
      .array(Finding.pick({ id: true, path: true, line: true, title: true, impact: true, fix: true }))
      .default([]),
    questions: z.array(z.string()).default([]),
  }),
  z.object({
    intent: Intent,
    /** The one of `findings` that the message is about, where that is clear. */
    findingId: z.string().optional(),
    answer: z.string(),
    citations: z.array(Citation),
    /** False when no model could read it. Only stock phrases count then, and nothing is answered. */
    byModel: z.boolean(),
  }),
);

export const DiagnoseReasoning = request('reasoning.diagnose.v1', z.object({}), z.array(Diagnosis));

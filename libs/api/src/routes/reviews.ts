import {
  BrowseReviews,
  Depth,
  ListReviews,
  ListVerdicts,
  Ancestry,
  Overlay,
  PreparedPatch,
  PublishReview,
  RecordVerdict,
  Review,
  ReviewDiff,
  Scope,
} from '@precedent/contracts';
import { z } from 'zod';
import { forward, Id, route } from '../route.js';

export const ReviewSource = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('pull'), url: z.string().max(2000), scope: Scope.optional() }),
  z.object({ kind: z.literal('patch'), scope: Scope, text: z.string().min(1) }),
  /** A change that the command line has read. The server redacts it again. */
  z.object({ kind: z.literal('prepared'), scope: Scope, patch: PreparedPatch, overlay: Overlay.optional() }),
  /** One that `GET /pulls` listed. */
  z.object({ kind: z.literal('branch'), scope: Scope, branch: z.string().min(1).max(1000) }),
  /** The change of an earlier review. */
  z.object({ kind: z.literal('review'), reviewId: z.string() }),
]);
export type ReviewSource = z.infer<typeof ReviewSource>;

export const ReviewWanted = z.object({
  from: ReviewSource,
  depth: Depth.optional(),
  useModel: z.boolean().default(true),
  useCache: z.boolean().default(true),
});

/** The stages are `describe`, `read`, `split`, `recall` beside `graph`, `model` if there is one, and `screen`. */
export const ReviewEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('stage'), stage: z.string(), detail: z.string(), at: z.iso.datetime() }),
  /** The review can be read, whatever its status. */
  z.object({ type: z.literal('done'), status: Review.shape.status }),
  /** There will be no review. */
  z.object({ type: z.literal('failed'), message: z.string() }),
]);
export type ReviewEvent = z.infer<typeof ReviewEvent>;

const { verdict, reason, reach, overrule, findingId } = RecordVerdict.input.shape;

export const REVIEW_ROUTES = {
  'GET /reviews': forward(BrowseReviews, { role: 'viewer', summary: 'List reviews, newest first' }),
  'POST /reviews': route({
    role: 'reviewer',
    summary: 'Start a review',
    status: 202,
    isSlow: true,
    input: ReviewWanted.extend({
      useMemory: z.boolean().default(true),
      /** Whether to comment on the pull request, once the review ends. */
      post: z.boolean().default(false),
      /** Accepted, and has no effect: `useCache` decides what is read again. */
      incremental: z.boolean().default(false),
    }),
    output: Id,
  }),
  'POST /repository/base': route({
    role: 'reviewer',
    summary: "The nearest of a local change's commits that the server can fetch, for a review's `overlay`",
    isSlow: true,
    input: Ancestry.extend({ scope: Scope }),
    output: z.object({
      base: Overlay.pick({ repository: true, commit: true }).optional(),
      /** Why there is none. */
      problem: z.string().optional(),
    }),
  }),
  'GET /reviews/{id}': route({
    role: 'viewer',
    summary: 'A review, as the command line prints it. One that is still running is not found',
    input: Id,
    output: Review,
  }),
  'GET /reviews/{id}/diff': route({
    role: 'viewer',
    summary: 'The change that was reviewed, redacted',
    input: Id,
    output: ReviewDiff,
  }),
  'GET /reviews/{id}/verdicts': route({
    role: 'viewer',
    summary: 'Where its findings stand now, and the rejections that withheld others',
    input: Id,
    output: ListVerdicts.output,
  }),
  'GET /reviews/{id}/events': route({
    role: 'viewer',
    summary: 'Its stages so far, then live, ending in done or failed',
    isStream: true,
    input: Id,
    output: ReviewEvent,
  }),
  'POST /reviews/{reviewId}/publish': forward(PublishReview, {
    role: 'reviewer',
    summary: 'Post whatever of a review is not yet on its pull request',
    isSlow: true,
  }),
  'POST /findings/{findingId}/verdict': route({
    role: 'reviewer',
    summary: 'Accept or reject a finding. To take that back, or undo a withholding, retire its memory',
    subject: RecordVerdict,
    input: z.object({ findingId, verdict, reason, reach, overrule }),
    output: RecordVerdict.output,
  }),
  'GET /log': forward(ListReviews, { role: 'viewer', summary: 'The reviews of a period, oldest first' }),
};

import { z } from 'zod';
import { ChangeRef } from '../change.js';
import { Diagnosis } from '../health.js';
import { Depth, FindingFacts, Review, ReviewSummary } from '../review.js';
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
  }),
);

export const ReviewProgressed = signal(
  'review.progressed.v1',
  z.object({ reviewId: z.string(), stage: z.string(), detail: z.string() }),
);

export const ReviewCompleted = event(
  'review.completed.v1',
  z.object({ reviewId: z.string(), scope: Scope, status: Review.shape.status }),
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
    /** A scope; or, ending in a slash, an organisation; or, when absent, everywhere. */
    within: z.string().optional(),
    memoryIds: z.array(z.string()),
    phrases: z.array(z.string()),
    person: z.string().optional(),
  }),
  z.object({}),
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

export const DiagnoseReasoning = request('reasoning.diagnose.v1', z.object({}), z.array(Diagnosis));

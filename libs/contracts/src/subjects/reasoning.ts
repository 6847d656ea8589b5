import { z } from 'zod';
import { ChangeRef } from '../change.js';
import { Diagnosis } from '../health.js';
import { Depth, FindingFacts, Review } from '../review.js';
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

/** A finding as it was last raised. */
export const GetFinding = request(
  'reasoning.finding.get.v1',
  z.object({ findingId: z.string() }),
  z.object({ scope: Scope, reviewId: z.string(), finding: FindingFacts }),
);

export const DiagnoseReasoning = request('reasoning.diagnose.v1', z.object({}), z.array(Diagnosis));

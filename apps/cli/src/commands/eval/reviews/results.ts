import { Usage } from '@precedent/contracts';
import { z } from 'zod';
import { Claim } from '../harness/claim.js';

/** One complete review. */
export const Trial = z.object({
  findings: z.array(Claim),
  /** How many memories bore on it. */
  precedents: z.int(),
  usage: Usage,
  /** Null when it was resumed, and so had some answers at once. */
  seconds: z.number().nullable(),
  learningSeconds: z.number(),
});
export type Trial = z.infer<typeof Trial>;

/** One answer of the judge. Claims are named by their keys, so it also holds for fewer of them, in any order. */
export const Judgement = z.object({
  findings: z.array(z.string()),
  issues: z.array(z.string()),
  pairs: z.array(z.tuple([z.string(), z.string()])),
  usage: Usage,
});
export type Judgement = z.infer<typeof Judgement>;

/** All that has been paid for on one row. */
export const RowState = z.object({
  /** A digest of what names its change. */
  change: z.string(),
  withMemory: Trial.optional(),
  withoutMemory: Trial.optional(),
  judgements: z.array(Judgement),
});
export type RowState = z.infer<typeof RowState>;

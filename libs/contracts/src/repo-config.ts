import { z } from 'zod';
import { Depth, Severity } from './review.js';

export const Budget = z.object({
  tokens: z.number(),
  costUsd: z.number(),
  files: z.number(),
  /** Added plus removed. */
  lines: z.number(),
});
export type Budget = z.infer<typeof Budget>;

export const INLINE_CONVENTIONS = 3;

/** A repository's `.precedent.yml`, with defaults filled in. */
export const RepoConfig = z.object({
  ignore: z.array(z.string()),
  instructions: z.array(z.object({ paths: z.array(z.string()), text: z.string() })),
  /** Files for `learn` to read, besides those with well-known names. */
  documents: z.array(z.string()),
  minSeverity: Severity,
  /** How many conventions get a comment of their own, in the whole life of a pull request. */
  inlineConventions: z.int().default(INLINE_CONVENTIONS),
  depth: Depth.optional(),
  budget: Budget,
});
export type RepoConfig = z.infer<typeof RepoConfig>;

// The shapes in which the console lists and counts things.
import { z } from 'zod';
import { FileEntry, Hunk } from './change.js';
import { Verdict } from './memory/memory.js';
import { Reach } from './memory/record.js';
import { Finding, ImpactNode, Review, ReviewSummary } from './review.js';
import { Scope } from './scope.js';

export function isWithin(scope: Scope, allowed: readonly string[] | undefined): boolean {
  return allowed?.some((one) => (one.endsWith('/') ? scope.startsWith(one) : scope === one)) ?? true;
}

/** A comparison is listed once, as its half with memory. */
export const ListedReview = ReviewSummary.extend({
  depth: Review.shape.depth,
  files: z.int(),
  /** How many files of its impact are red. */
  red: z.int(),
  durationMs: z.number(),
  pr: z.int().optional(),
});
export type ListedReview = z.infer<typeof ListedReview>;

export const DiffFile = FileEntry.extend({
  hunks: z.array(Hunk),
  /** Why it has no hunks: it was not reviewed, or there was no room to keep them. */
  omitted: z.string().optional(),
});
export type DiffFile = z.infer<typeof DiffFile>;

export const ReviewDiff = z.object({
  scope: Scope,
  kind: z.enum(['git', 'patch', 'pull', 'hosted']),
  description: z.string(),
  base: z.string().optional(),
  head: z.string().optional(),
  /** Of its pull request. */
  url: z.string().optional(),
  usedMemory: z.boolean(),
  canRunAgain: z.boolean(),
  /** Whether its repository can still be read, so that a node of its impact can be expanded. */
  canExplore: z.boolean(),
  files: z.array(DiffFile),
});
export type ReviewDiff = z.infer<typeof ReviewDiff>;

/** The ids of a comparison's halves follow from its own, so that nothing need be stored to find them. */
export function halvesOf(comparisonId: string): { without: string; with: string } {
  return { without: `${comparisonId}-without`, with: `${comparisonId}-with` };
}

export const FileReview = Review.pick({ id: true, title: true, createdAt: true, status: true }).extend({
  pr: z.int().optional(),
  /** Those on this file. */
  findings: z.array(Finding.pick({ id: true, line: true, severity: true, title: true, citations: true })),
  risk: ImpactNode.shape.risk.optional(),
});
export type FileReview = z.infer<typeof FileReview>;

/** A comparison counts only as spend. */
export const ReviewFigures = z.object({
  day: z.iso.date(),
  reviews: z.int(),
  /** Each counts once, on the day that it was first raised. */
  findings: z.int(),
  /** Those of them that cite a memory. */
  citing: z.int(),
  /** Repeats of what the team rejected. Each counts once, on the day that it was first withheld. */
  withheld: z.int(),
  units: z.int(),
  reused: z.int(),
  modelCalls: z.int(),
  costUsd: z.number(),
  /** The reviews whose model has no known price, and so are missing from `costUsd`. */
  unpriced: z.int(),
});
export type ReviewFigures = z.infer<typeof ReviewFigures>;

export const VerdictFigures = z.object({ day: z.iso.date(), accepted: z.int(), rejected: z.int() });
export type VerdictFigures = z.infer<typeof VerdictFigures>;

/** Teachers' remarks on reviewed pull requests, by whether the bot had made them too. */
export const RemarkFigures = z.object({ day: z.iso.date(), anticipated: z.int(), missed: z.int() });
export type RemarkFigures = z.infer<typeof RemarkFigures>;

export const GivenVerdict = z.object({
  findingId: z.string(),
  verdict: Verdict,
  /** The memory that it is. Retiring that takes the verdict back. */
  memoryId: z.string(),
  reason: z.string().optional(),
  reach: Reach.optional(),
  by: z.string().optional(),
  at: z.iso.datetime(),
});
export type GivenVerdict = z.infer<typeof GivenVerdict>;

export const OpenPull = z.object({
  number: z.int(),
  url: z.string(),
  title: z.string(),
  author: z.string().optional(),
  isDraft: z.boolean(),
  updatedAt: z.string(),
});
export type OpenPull = z.infer<typeof OpenPull>;

export const Branch = z.object({
  name: z.string(),
  /** The subject of its last commit. */
  title: z.string(),
  author: z.string().optional(),
  updatedAt: z.string(),
});
export type Branch = z.infer<typeof Branch>;

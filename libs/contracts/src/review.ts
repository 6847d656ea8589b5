import { z } from 'zod';
import { PullRef } from './pull.js';
import { Scope } from './scope.js';

export const Depth = z.enum(['fast', 'thorough']);
export type Depth = z.infer<typeof Depth>;

/** Most severe first. */
export const Severity = z.enum(['blocker', 'major', 'minor']);
export type Severity = z.infer<typeof Severity>;

export const Category = z.enum(['correctness', 'security', 'maintainability']);
export type Category = z.infer<typeof Category>;

export const Side = z.enum(['new', 'old']);
export type Side = z.infer<typeof Side>;

export const Citation = z.object({
  memoryId: z.string(),
  label: z.string(),
  url: z.string().optional(),
  /** Who made the remark that it rests on. It is kept out of the label, so that forgetting them can erase it. */
  by: z.string().optional(),
});
export type Citation = z.infer<typeof Citation>;

export const Finding = z.object({
  /** Survives rewording, moved lines and rebases. */
  id: z.string(),
  path: z.string(),
  line: z.int(),
  endLine: z.int(),
  side: Side,
  /** False when the lines do not lie within one hunk, so that no inline comment can reach them. */
  inDiff: z.boolean(),
  severity: Severity,
  category: Category,
  title: z.string(),
  impact: z.string(),
  /** Empty only when the finding is ambiguous. */
  fix: z.string(),
  /** Replaces `line` to `endLine`, whole. */
  suggestion: z.string().optional(),
  ambiguous: z.boolean(),
  source: z.enum(['model', 'secret', 'check', 'history']),
  /** What this team's reviewers would ask for, rather than a fault. It always cites them. */
  convention: z.boolean().default(false),
  citations: z.array(Citation),
  /** The finding's lines and a few around them, numbered on its side. */
  excerpt: z.array(z.object({ line: z.int(), text: z.string(), changed: z.boolean() })),
});
export type Finding = z.infer<typeof Finding>;

/** What later reviews and verdicts need to know of a finding. */
export const FindingFacts = Finding.pick({
  id: true,
  path: true,
  category: true,
  title: true,
  impact: true,
  fix: true,
  source: true,
}).extend({
  /** The whole lines that it is about. */
  quote: z.string(),
  /** The function or class around them. */
  symbol: z.string().optional(),
  /** Changes when that function's code does; without one, when the quoted lines do. */
  codeHash: z.string(),
  /** The code on either side of the quote, by which a judge tells whether a rejection holds elsewhere. */
  around: z.object({ above: z.string(), below: z.string() }).optional(),
  citedMemoryIds: z.array(z.string()),
});
export type FindingFacts = z.infer<typeof FindingFacts>;

export const Withheld = z.object({
  title: z.string(),
  reason: z.string(),
  memoryId: z.string().optional(),
  /** The comment of the person who has raised it already, where that is the reason. */
  url: z.string().optional(),
  findingId: z.string(),
  path: z.string(),
  line: z.int(),
});
export type Withheld = z.infer<typeof Withheld>;

/** How many units there were, how many needed no model, and how many were read only where they differ. */
export const Reuse = z.object({ units: z.int(), reused: z.int(), near: z.int() });
export type Reuse = z.infer<typeof Reuse>;

export const FileCoverage = z.object({
  path: z.string(),
  oldPath: z.string().optional(),
  status: z.enum(['reviewed', 'cached', 'skipped', 'failed']),
  reason: z.string().optional(),
  /** Absent when no model was asked about the file. */
  reuse: Reuse.optional(),
});
export type FileCoverage = z.infer<typeof FileCoverage>;

export const ImpactNode = z.object({
  path: z.string(),
  /** The fewest imports between it and a changed file. */
  distance: z.int(),
  risk: z.enum(['green', 'amber', 'red']),
  reasons: z.array(z.string()),
  /** The past reviews in which it broke a team rule. */
  flags: z.int(),
  /** A dependent imports the change, directly or not. A dependency is imported by it. */
  relation: z.enum(['changed', 'dependent', 'dependency']),
});
export type ImpactNode = z.infer<typeof ImpactNode>;

export const Impact = z.object({
  nodes: z.array(ImpactNode),
  /** `from` imports `to`. */
  edges: z.array(z.object({ from: z.string(), to: z.string() })),
  /** What there was no room for: files, those of them that are amber or red, and edges between listed files. */
  omitted: z.object({ nodes: z.int(), atRisk: z.int(), edges: z.int() }).optional(),
});
export type Impact = z.infer<typeof Impact>;

/** A line outside the change that uses something of the changed file `of`. */
export const CallSite = z.object({ of: z.string(), path: z.string(), line: z.int(), text: z.string() });
export type CallSite = z.infer<typeof CallSite>;

export const Usage = z.object({
  modelCalls: z.int(),
  /** Includes tokens read from and written to the prompt cache. */
  inputTokens: z.int(),
  outputTokens: z.int(),
  cacheReadTokens: z.int(),
  /** Null when the model's price is not known. */
  costUsd: z.number().nullable(),
});
export type Usage = z.infer<typeof Usage>;

export const NO_USAGE: Usage = {
  modelCalls: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  costUsd: 0,
};

export const NO_REUSE: Reuse = { units: 0, reused: 0, near: 0 };

export const ReviewUsage = Usage.extend({ reuse: Reuse.default(NO_REUSE) });
export type ReviewUsage = z.infer<typeof ReviewUsage>;

export const FindingState = z.enum(['open', 'fixed', 'outdated', 'rejected']);
export type FindingState = z.infer<typeof FindingState>;

/** What has become of a finding on a pull request, and the address of its comment if it has one. */
export const FindingStanding = z.object({ id: z.string(), state: FindingState, url: z.string().optional() });
export type FindingStanding = z.infer<typeof FindingStanding>;

/** A finding as a pull request carries it from push to push. Its impact and fix may be cut short. */
export const TrackedFinding = Finding.pick({
  id: true,
  path: true,
  line: true,
  side: true,
  severity: true,
  category: true,
  source: true,
  title: true,
  impact: true,
  fix: true,
}).extend({
  convention: z.boolean().optional(),
  /** The ids of a convention's precedents. */
  cites: z.array(z.string()).optional(),
  state: FindingState,
  /** Set by a review that saw it rejected and raised it all the same, as the rejection no longer holds. */
  wasRejected: z.boolean().optional(),
  /** Digests of the quoted lines, and of the unit that holds them if one does. */
  quoteDigest: z.string(),
  unitDigest: z.string().optional(),
  /** A digest of the code that this unit uses or is used by, where a fix may also be made. */
  contextDigest: z.string().optional(),
  symbol: z.string().optional(),
});
export type TrackedFinding = z.infer<typeof TrackedFinding>;

/** How far the reviews of a pull request have come. */
export const Tracking = z.object({
  /** The review cache's entries for the units that a model has read, packed as text that only reasoning reads. */
  units: z.array(z.string()),
  findings: z.array(TrackedFinding),
  /** Each with some of the units that it was asked of. */
  questions: z.array(z.object({ text: z.string(), units: z.array(z.string()) })).default([]),
});
export type Tracking = z.infer<typeof Tracking>;

export const Review = z.object({
  id: z.string(),
  scope: Scope,
  title: z.string(),
  createdAt: z.iso.datetime(),
  status: z.enum(['complete', 'partial', 'failed']),
  /** Null when no model read the code. */
  model: z.string().nullable(),
  depth: Depth,
  /** One line of advice, written by code and never by the model. */
  verdict: z.string(),
  /** Why the review is partial or failed. */
  problems: z.array(z.string()),
  /** What else a reader should know, such as that context was limited. */
  notices: z.array(z.string()),
  questions: z.array(z.string()),
  findings: z.array(Finding),
  withheld: z.array(Withheld),
  /** The memories recalled for this change, cited or not, with the files that they bear on. */
  precedents: z.array(Citation.extend({ kind: z.string(), paths: z.array(z.string()) })),
  files: z.array(FileCoverage),
  impact: Impact,
  usage: ReviewUsage,
  timingsMs: z.record(z.string(), z.number()),
  traceId: z.string().optional(),
  /** Set on both halves of a comparison, which post nothing and count in no figure but spend. */
  comparisonId: z.string().optional(),
  /** `tracking` covers earlier pushes too. It is absent when the review failed before it read anything. */
  pull: z.object({ ref: PullRef, head: z.string(), tracking: Tracking.optional() }).optional(),
});
export type Review = z.infer<typeof Review>;

/** What a list shows of a review. */
export const ReviewSummary = Review.pick({
  id: true,
  scope: true,
  title: true,
  createdAt: true,
  status: true,
  model: true,
  verdict: true,
  usage: true,
  comparisonId: true,
}).extend({
  findings: z.array(
    Finding.pick({ id: true, path: true, line: true, severity: true, convention: true, title: true }),
  ),
  withheld: z.int(),
  /** How many of the findings cite a memory. */
  citing: z.int(),
});
export type ReviewSummary = z.infer<typeof ReviewSummary>;

export function addUsage(one: Usage, other: Usage): Usage {
  return {
    modelCalls: one.modelCalls + other.modelCalls,
    inputTokens: one.inputTokens + other.inputTokens,
    outputTokens: one.outputTokens + other.outputTokens,
    cacheReadTokens: one.cacheReadTokens + other.cacheReadTokens,
    costUsd:
      one.costUsd === null || other.costUsd === null
        ? null
        : Number((one.costUsd + other.costUsd).toFixed(6)),
  };
}

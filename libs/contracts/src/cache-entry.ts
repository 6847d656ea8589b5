import { z } from 'zod';
import { DiffLine } from './change.js';
import { Finding } from './review.js';

/** A token of an edit, and how many lines into it. */
const TokenPlace = z.tuple([z.int(), z.int()]);

/** A grounded finding before screening. Its lines are where it stood when it was made. */
export const CachedFinding = Finding.omit({
  id: true,
  path: true,
  inDiff: true,
  source: true,
  excerpt: true,
}).extend({
  quote: z.string(),
  place: z.union([
    z.object({ first: TokenPlace, last: TokenPlace }),
    /** Outside the edit, where its quote finds it again. With no path, it is in the edit's file. */
    z.object({ path: z.string().optional(), codeHash: z.string() }),
  ]),
});
export type CachedFinding = z.infer<typeof CachedFinding>;

/** A call that the model made to a tool, and a digest of what it learned. */
export const Lookup = z.object({ tool: z.string(), input: z.unknown(), digest: z.string() });
export type Lookup = z.infer<typeof Lookup>;

/** What a model made of one edit, and all that this rests on beyond what is in its key. */
export const CacheEntry = z.object({
  reviewId: z.string(),
  path: z.string(),
  /** Where the edit started, and a digest of how it was broken into lines. */
  layout: z.object({ line: z.int(), digest: z.string() }),
  findings: z.array(CachedFinding),
  questions: z.array(z.string()),
  lookups: z.array(Lookup),
  /** By id, digests of the memories that the model was shown. */
  reliedOn: z.record(z.string(), z.string()),
  /** Digests of all memories that were recalled for the file, of the remarks on it, and of its open findings. */
  recalled: z.array(z.string()),
  remarks: z.array(z.string()),
  reminders: z.array(z.string()),
  /** Digests of the lines of the title, description and commit messages that the model was shown. */
  described: z.array(z.string()),
});
export type CacheEntry = z.infer<typeof CacheEntry>;

/** An edit that is long enough for a near match to be worth finding. */
export const LongEdit = z.object({
  /** All of its key but its own code. A near match has the same. */
  setting: z.string(),
  /** The full names of its definitions, and the name in the signature of the first. */
  names: z.array(z.string()),
  declares: z.string(),
  rows: z.array(DiffLine),
});
export type LongEdit = z.infer<typeof LongEdit>;

export const KeptEntry = z.object({ key: z.string(), entry: CacheEntry, longEdit: LongEdit.optional() });
export type KeptEntry = z.infer<typeof KeptEntry>;

const LineMap = z.record(z.string(), z.int());

/** How the lines of an edit differ from those that a model read before. */
export const Difference = z.object({
  /** The differing rows as they are, and as context the signature and a few around each. */
  shown: z.array(DiffLine),
  /** Runs of rows that are no longer there, each with the line that now follows its place. */
  gone: z.array(z.object({ rows: z.array(DiffLine), beforeLine: z.int().optional() })),
  /** For each side, the number that each unchanged line has now, by its earlier number. */
  lineNow: z.object({ old: LineMap, new: LineMap }),
});
export type Difference = z.infer<typeof Difference>;

export const NearMatch = z.object({ entry: CacheEntry, difference: Difference });
export type NearMatch = z.infer<typeof NearMatch>;

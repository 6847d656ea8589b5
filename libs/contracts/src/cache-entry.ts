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

/** A long edit's lines, and the cheap keys under which edits like it are shortlisted. */
export const Likeness = z.object({ shelves: z.array(z.string()).max(8), rows: z.array(DiffLine) });
export type Likeness = z.infer<typeof Likeness>;

export const KeptEntry = z.object({ key: z.string(), entry: CacheEntry, likeness: Likeness.optional() });
export type KeptEntry = z.infer<typeof KeptEntry>;

export const NearMatch = z.object({ entry: CacheEntry, rows: z.array(DiffLine), similarity: z.number() });
export type NearMatch = z.infer<typeof NearMatch>;

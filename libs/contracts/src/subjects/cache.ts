import { z } from 'zod';
import { CacheEntry, KeptEntry, LongEdit, NearMatch } from '../cache-entry.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';

/** The review that uses the cache. Entries of another scope or epoch are hidden from it, and so are its own. */
const CacheAsker = z.object({ scope: Scope, epoch: z.int(), reviewId: z.string() });
export type CacheAsker = z.infer<typeof CacheAsker>;

/** One answer for each key. Fails with `unavailable` when the store does. */
export const LookUpEntries = request(
  'cache.entries.look-up.v1',
  CacheAsker.extend({ keys: z.array(z.string()) }),
  z.object({ entries: z.array(CacheEntry.nullable()) }),
);

export const KeepEntries = request(
  'cache.entries.keep.v1',
  CacheAsker.extend({ entries: z.array(KeptEntry) }),
  z.object({}),
);

/** For each edit, the most similar one that was reviewed before, if few of their lines differ. */
export const FindNearMatches = request(
  'cache.entries.near.v1',
  CacheAsker.extend({ edits: z.array(LongEdit) }),
  z.object({ matches: z.array(NearMatch.nullable()) }),
);

/** Erases every entry of every scope. */
export const ClearEntries = request('cache.entries.clear.v1', z.object({}), z.object({}));

/** Memory answers, as it holds the embedding model. With none, there are no vectors. */
export const EmbedTexts = request(
  'memory.embed.v1',
  z.object({ texts: z.array(z.string()) }),
  z.object({ vectors: z.array(z.array(z.number())).optional() }),
);

import { z } from 'zod';
import { CacheEntry, KeptEntry, Likeness, NearMatch } from '../cache-entry.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';

/** One answer for each key. Fails with `unavailable` when the store does. */
export const LookUpEntries = request(
  'cache.entries.look-up.v1',
  z.object({ scope: Scope, keys: z.array(z.string()) }),
  z.object({ entries: z.array(CacheEntry.nullable()) }),
);

export const KeepEntries = request(
  'cache.entries.keep.v1',
  z.object({ scope: Scope, entries: z.array(KeptEntry) }),
  z.object({}),
);

/** For each probe, the most similar edit on its shelves, if that reaches the threshold. */
export const FindNearMatches = request(
  'cache.entries.near.v1',
  z.object({ scope: Scope, probes: z.array(Likeness) }),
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

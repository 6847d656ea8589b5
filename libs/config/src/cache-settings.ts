import { z } from 'zod';

const number = z.coerce.number('must be a number');

export const CacheVariables = z.object({
  PRECEDENT_CACHE_SIMILARITY: number.gt(0, 'must be over 0').max(1, 'must be at most 1').default(0.95),
  PRECEDENT_CACHE_DAYS: number.gt(0, 'must be over 0').max(365, 'must be at most 365').default(14),
});

export interface CacheSettings {
  /** The least cosine between the embeddings of two units at which one is a near match for the other. */
  readonly similarity: number;
  readonly lifetimeMs: number;
}

export function cacheSettings(env: z.infer<typeof CacheVariables>): CacheSettings {
  return {
    similarity: env.PRECEDENT_CACHE_SIMILARITY,
    lifetimeMs: Math.ceil(env.PRECEDENT_CACHE_DAYS * 24 * 60 * 60 * 1000),
  };
}

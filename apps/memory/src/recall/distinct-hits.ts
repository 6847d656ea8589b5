import type { RecalledMemory } from '@precedent/contracts';

/**
 * Best first, and each thing once: a lesson stands in for the material that it cites, at the better of
 * their scores.
 */
export function distinctHits(hits: readonly RecalledMemory[]): RecalledMemory[] {
  const ranked = hits.toSorted((a, b) => b.score - a.score);
  const kept = new Map<string, RecalledMemory>();
  for (const hit of ranked) {
    const lesson = ranked.find(({ evidence }) => evidence.some(({ memoryId }) => memoryId === hit.id));
    const best = lesson && hit.kind !== 'rejection' ? lesson : hit;
    if (!kept.has(best.id)) kept.set(best.id, { ...best, score: hit.score });
  }
  return [...kept.values()];
}

import { LessonKind, repeatsRuleFile, type RecalledMemory } from '@precedent/contracts';

/** The hits that a query answers with. A review reads rule files itself, so their stored copies take none of its places. */
export function bestHits(
  hits: readonly RecalledMemory[],
  { limit, apart }: { limit: number; apart?: boolean | undefined },
): RecalledMemory[] {
  if (!apart) return distinctHits(hits).slice(0, limit);
  const current = hits.filter((hit) => !repeatsRuleFile(hit));
  return [...Map.groupBy(current, ({ kind }) => LessonKind.safeParse(kind).success).values()]
    .flatMap((part) => distinctHits(part).slice(0, limit))
    .sort((a, b) => b.score - a.score);
}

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

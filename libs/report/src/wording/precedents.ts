import type { Citation, Review } from '@precedent/contracts';

const MAX_BESIDE_A_MODEL = 3;
const MAX_PATHS = 3;

export type Precedent = Review['precedents'][number] & { morePaths: number };

/**
 * The recalled memories that no finding cites. With no model they are the review's main result, so all
 * are shown. A model has already weighed them, so a few are enough.
 */
export function relatedPrecedents({ precedents, findings, model }: Review): {
  shown: Precedent[];
  more: number;
} {
  const cited = new Set(findings.flatMap(({ citations }) => citations.map(({ memoryId }) => memoryId)));
  const related = model === null ? precedents : precedents.filter(({ memoryId }) => !cited.has(memoryId));
  const shown = (model === null ? related : related.slice(0, MAX_BESIDE_A_MODEL)).map((precedent) => ({
    ...precedent,
    paths: precedent.paths.slice(0, MAX_PATHS),
    morePaths: Math.max(0, precedent.paths.length - MAX_PATHS),
  }));
  return { shown, more: related.length - shown.length };
}

/** A person is named without an `@`, so that no host notifies them. */
export function labelOf({ label, by, memoryId }: Citation): string {
  const title = label.trim() || memoryId;
  return by ? `${by.replace(/^@/, '')}: ${title}` : title;
}

/** Memories are imported from files, so an address is followed only when it is plainly a web page. */
export function webAddress(url: string | undefined): string | undefined {
  const parsed = URL.parse(url ?? '');
  return parsed && /^https?:$/.test(parsed.protocol) && !parsed.username && !parsed.password
    ? parsed.href
    : undefined;
}

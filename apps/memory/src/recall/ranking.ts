import { termsOf, type Hit } from '@precedent/search-index';
import { keywordText, type Document } from '../indexing/documents.js';

/** The constant of reciprocal rank fusion. A small one lets the top of either list count for more. */
const FUSION_K = 10;
/** Any two pieces of code look somewhat alike, while prose that bears on code scores low. */
const MIN_COSINE = { withCode: 0.35, proseOnly: 0.15 };
/** Of the terms of the shorter text, how many the other must hold. */
const MIN_SHARED_TERMS = 0.12;

export interface Evidence {
  readonly query: Document;
  /** Each best first. */
  readonly dense: readonly Hit[];
  readonly keywords: readonly Hit[];
  /** Whether the cosines are on the scale of `MIN_COSINE`. If not, they order memories but admit none. */
  readonly calibrated: boolean;
  /** The memories that the hits name. A hit without one is dropped. */
  readonly documents: ReadonlyMap<string, Document>;
}

/**
 * Fuses the two rankings, best first, with a score of 1 for a memory that leads both. Each search always has
 * a best hit, however poor, so a memory is kept only if something besides its rank ties it to the query.
 */
export function rank({ query, dense, keywords, calibrated, documents }: Evidence, limit: number): Hit[] {
  const cosines = new Map(calibrated ? dense.map(({ id, score }) => [id, score]) : []);
  const queryTerms = new Set(termsOf(keywordText(query)));

  const isApt = ({ id }: Hit): boolean => {
    const memory = documents.get(id);
    if (!memory) return false;
    return (
      (cosines.get(id) ?? 0) >= (memory.code ? MIN_COSINE.withCode : MIN_COSINE.proseOnly) ||
      coversPath(memory.path, query.path) ||
      sharedShare(queryTerms, new Set(termsOf(`${memory.prose}\n${memory.code}`))) >= MIN_SHARED_TERMS
    );
  };
  return fuse([dense, keywords]).values().filter(isApt).take(limit).toArray();
}

function fuse(rankings: readonly (readonly Hit[])[]): Hit[] {
  const voters = rankings.filter((hits) => hits.length > 0);
  const scores = new Map<string, number>();
  for (const hits of voters) {
    hits.forEach(({ id }, position) => {
      scores.set(id, (scores.get(id) ?? 0) + FUSION_K / (FUSION_K + position) / voters.length);
    });
  }
  return [...scores]
    .map(([id, score]) => ({ id, score }))
    .sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1));
}

/** The same file, or a folder around it. */
function coversPath(place: string, path: string): boolean {
  return place !== '' && `${path}/`.startsWith(place.replace(/\/?$/, '/'));
}

function sharedShare(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return a.intersection(b).size / Math.max(1, Math.min(a.size, b.size));
}

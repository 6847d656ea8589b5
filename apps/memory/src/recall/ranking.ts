import { termsOf, type Hit } from '@precedent/search-index';
import { keywordText, type Document } from '../indexing/documents.js';

/** The constant of reciprocal rank fusion. A small one lets the top of either list count for more. */
const FUSION_K = 10;

/**
 * What ties a memory to a query: a cosine, or else some shared terms that make up a share of the shorter text.
 * Any two pieces of code look somewhat alike, while prose that bears on code scores low.
 */
const BAR = {
  withCode: { cosine: 0.4, terms: 3, share: 0.2 },
  proseOnly: { cosine: 0.15, terms: 1, share: 0.12 },
};
/** With no cosines, terms are a memory's only chance, and less is asked of them. */
const SHARE_WITHOUT_COSINES = 0.75;

export interface Evidence {
  readonly query: Document;
  /** Each best first. */
  readonly dense: readonly Hit[];
  readonly keywords: readonly Hit[];
  /** Whether the cosines are on the scale of `BAR`. If not, they order memories but admit none. */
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
  // A query of a word or two can share no more than that.
  const ownTerms = new Set(termsOf(query.code)).size || Infinity;

  const isApt = ({ id }: Hit): boolean => {
    const memory = documents.get(id);
    if (!memory) return false;
    const bar = memory.code ? BAR.withCode : BAR.proseOnly;
    if ((cosines.get(id) ?? 0) >= bar.cosine || coversPath(memory.path, query.path)) return true;
    const terms = new Set(termsOf(`${memory.prose}\n${memory.code}`));
    const share = bar.share * (cosines.size > 0 ? 1 : SHARE_WITHOUT_COSINES);
    const needed = Math.max(Math.min(bar.terms, ownTerms), share * Math.min(terms.size, queryTerms.size));
    return terms.intersection(queryTerms).size >= needed;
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

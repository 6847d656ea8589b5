import { hash } from 'node:crypto';

interface SparseVector {
  indices: number[];
  values: number[];
}

/** BM25's usual constants, which FTS5 has too. */
const K1 = 1.2;
const B = 0.75;
/** A weight is fixed as it is written, so it cannot use the scope's true average. */
const TYPICAL_TERM_COUNT = 64;

/** BM25 without the IDF, which Qdrant applies as it searches. */
export function documentWeights(terms: readonly string[]): SparseVector {
  const damping = K1 * (1 - B + (B * terms.length) / TYPICAL_TERM_COUNT);
  return weigh(terms, (count) => (count * (K1 + 1)) / (count + damping));
}

export function queryWeights(terms: readonly string[]): SparseVector {
  return weigh(terms, () => 1);
}

/** Counted by number and not by term: Qdrant refuses a repeated index, and two terms may share one. */
function weigh(terms: readonly string[], weightOf: (count: number) => number): SparseVector {
  const groups = Map.groupBy(terms, (term) => hash('sha256', term, 'buffer').readUInt32BE());
  return { indices: [...groups.keys()], values: [...groups.values()].map(({ length }) => weightOf(length)) };
}

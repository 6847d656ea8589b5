import type { FindingFacts } from '@precedent/contracts';
import { termsOf } from '@precedent/search-index';

/**
 * Each lets through about 2% of different pairs, on 2,036 model-labelled pairs of comments on the same code.
 * Longer texts have more in common by chance, so the bar rises with the terms of the shorter one.
 */
const BAR = { blended: { base: 0.296, perTerm: 0.008 }, lexical: { base: 0.2, perTerm: 0.006 } };
const MAX_COUNTED_TERMS = 30;

export type Wording = Pick<FindingFacts, 'title' | 'impact' | 'fix'>;

export interface Sameness {
  readonly same: boolean;
  readonly similarity: number;
}

export function textOf({ title, impact, fix }: Wording): string {
  return [title, impact, fix].join(' ').replace(/\s+/g, ' ').trim();
}

/**
 * Whether two texts about the same code describe one issue. Embeddings see through rewording but blur
 * neighbouring issues, which terms keep apart: their mean does better than either.
 */
export function judge(a: string, b: string, cosine?: number): Sameness {
  if (a === b) return { same: true, similarity: 1 };
  const [ours, theirs] = [new Set(termsOf(a)), new Set(termsOf(b))];
  const lexical = ours.intersection(theirs).size / Math.sqrt(ours.size * theirs.size || 1);
  const similarity = cosine === undefined ? lexical : (lexical + cosine) / 2;
  const { base, perTerm } = cosine === undefined ? BAR.lexical : BAR.blended;
  const terms = Math.min(ours.size, theirs.size, MAX_COUNTED_TERMS);
  return { same: similarity >= base + perTerm * terms, similarity };
}

/** Of two vectors of length 1. */
export function cosineOf(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
}

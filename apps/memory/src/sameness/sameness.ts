import type { FindingFacts } from '@precedent/contracts';
import { termsOf } from '@precedent/search-index';

/** Each lets through about 2% of different pairs, on 2,036 model-labelled pairs of comments on the same code. */
const THRESHOLD = { blended: 0.447, lexical: 0.297 };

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
  if (cosine === undefined) return { same: lexical >= THRESHOLD.lexical, similarity: lexical };
  const similarity = (lexical + cosine) / 2;
  return { same: similarity >= THRESHOLD.blended, similarity };
}

/** Of two vectors of length 1. */
export function cosineOf(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
}

import type { FindingFacts } from '@precedent/contracts';
import { termsOf } from '@precedent/search-index';
import { stemmer } from 'stemmer';

/** What a finding says and, where they are known, of what code. */
export type Wording = Pick<FindingFacts, 'title' | 'impact' | 'fix'> &
  Partial<Pick<FindingFacts, 'category' | 'quote' | 'symbol'>>;

const WORD = /[\p{L}\p{M}\p{N}_]+(\.[\p{L}\p{M}\p{N}_]+)*/gu;
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}]/u;
/** More than an embedding model reads, and more than any finding needs to make its point. */
const READ_CHARACTERS = 4_000;

export function textOf({ title, impact, fix }: Wording): string {
  return [title, impact, fix].join(' ').replace(/\s+/g, ' ').trim().slice(0, READ_CHARACTERS).toWellFormed();
}

/** Stemmed, with no stop words. Identifiers stay whole: their parts are shared by every issue near them. */
export function wordsIn(text: string): Set<string> {
  const words = text.toLowerCase().match(WORD) ?? [];
  return new Set(
    words.flatMap((word) => {
      const parts = termsOf(word);
      return parts.length === 0 || UNSPACED.test(word) ? parts : stemmer(word);
    }),
  );
}

/** The words that any finding on this code is likely to use, whatever it is about. */
export function codeWordsOf({ quote = '', symbol = '' }: Wording): Set<string> {
  const code = `${quote} ${symbol}`.slice(0, READ_CHARACTERS);
  return wordsIn(`${code} ${code.replaceAll('.', ' ')}`);
}

/** From 0 with nothing in common to 1 for equal sets. */
export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return a.intersection(b).size / Math.sqrt(a.size * b.size || 1);
}

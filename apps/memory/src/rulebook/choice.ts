import type { Rule } from '@precedent/contracts';
import type { Entry } from './entries.js';

/** What decides between lessons that do not all fit. */
export interface Relevance {
  /** The lessons whose own file, folder or pattern the change touches. */
  readonly touched: ReadonlySet<Entry>;
  /** The best score of each lesson that search found, by its id. */
  readonly scores: ReadonlyMap<string, number>;
}

/**
 * Fills the budget with whole lessons: first those written by hand or for these paths, then the rest. Within each,
 * what search found goes first, and then the weightiest.
 */
export function chooseWithin(
  budgetTokens: number,
  entries: readonly Entry[],
  { touched, scores }: Relevance,
): Entry[] {
  const ranked = entries
    .map((entry) => ({
      entry,
      claim: Number(entry.isByHand) + Number(touched.has(entry)),
      score: scores.get(entry.rule.id) ?? 0,
    }))
    .sort(
      (a, b) =>
        b.claim - a.claim ||
        b.score - a.score ||
        b.entry.weight - a.entry.weight ||
        compare(a.entry.rule.id, b.entry.rule.id),
    );
  const chosen: Entry[] = [];
  let room = budgetTokens;
  for (const { entry } of ranked) {
    if (entry.tokens > room) continue;
    chosen.push(entry);
    room -= entry.tokens;
  }
  return chosen;
}

/** Those that hold everywhere lead, oldest first, so that the prompts of different changes begin alike. */
export function inStableOrder(entries: readonly Entry[]): Rule[] {
  return entries
    .map(({ rule }) => rule)
    .sort(
      (a, b) =>
        a.appliesTo.length - b.appliesTo.length || compare(a.createdAt, b.createdAt) || compare(a.id, b.id),
    );
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

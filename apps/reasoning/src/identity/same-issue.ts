import type { Bus } from '@precedent/bus';
import { CompareFindings, inBatches, type Finding } from '@precedent/contracts';
import type { Candidate } from '../grounding/candidate.js';

export type Wording = Pick<Finding, 'category' | 'title' | 'impact' | 'fix'>;

/** For findings on a candidate's code: 0 for each that is another issue, else how alike the two read. */
export type SameIssue = (candidate: Candidate, others: readonly Wording[]) => Promise<number[]>;

export function sameIssue(bus: Bus, { fromOneAnswer = false } = {}): SameIssue {
  return async (a, others) => {
    if (others.every((b) => identical(a, b))) return others.map(() => 1);
    const onItsCode = (finding: Wording): Wording & Pick<Candidate, 'quote' | 'symbol'> => ({
      ...wordingOf(finding),
      quote: a.quote,
      symbol: a.symbol,
    });
    const results: { same: boolean; similarity: number }[] = [];
    try {
      for (const pairs of inBatches(others.map((b): [Wording, Wording] => [onItsCode(a), onItsCode(b)]))) {
        results.push(...(await bus.request(CompareFindings, { pairs, fromOneAnswer })).results);
      }
    } catch {
      // With memory down, the title is all that is left to go by.
      return others.map((b) => Number(a.title.toLowerCase() === b.title.toLowerCase()));
    }
    return results.map(({ same, similarity }) => (same ? Math.max(similarity, Number.MIN_VALUE) : 0));
  };
}

export function wordingOf({ category, title, impact, fix }: Wording): Wording {
  return { category, title, impact, fix };
}

function identical(a: Wording, b: Wording): boolean {
  return a.title === b.title && a.impact === b.impact && a.fix === b.fix;
}

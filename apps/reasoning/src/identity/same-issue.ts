import type { Bus } from '@precedent/bus';
import { CompareFindings, inBatches, type Finding } from '@precedent/contracts';

export type Wording = Pick<Finding, 'category' | 'title' | 'impact' | 'fix'>;

/** For two findings on the same code: 0 when they are different issues, else how alike they read. */
export type SameIssue = (a: Wording, others: readonly Wording[]) => Promise<number[]>;

export function sameIssue(bus: Bus): SameIssue {
  return async (a, others) => {
    if (others.every((b) => identical(a, b))) return others.map(() => 1);
    const results: { same: boolean; similarity: number }[] = [];
    try {
      for (const pairs of inBatches(others.map((b): [Wording, Wording] => [wordingOf(a), wordingOf(b)]))) {
        results.push(...(await bus.request(CompareFindings, { pairs })).results);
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

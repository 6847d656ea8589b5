import { keyOf, type Claim } from '../harness/claim.js';
import type { Known } from './known.js';
import type { Judgement } from './results.js';

export interface Counts {
  readonly findings: number;
  readonly known: number;
  readonly matched: number;
  /** Unmatched findings that repeat a comment which is known to be wrong. */
  readonly knownWrong: number;
}

export const RATES = ['precision', 'recall', 'f1'] as const;
/** Null where there is nothing to divide by. */
export type Rates = Record<(typeof RATES)[number], number | null>;

/** Undefined when the judge has yet to see these findings beside these issues. */
export function countsOf(
  findings: readonly Claim[],
  known: Known,
  judgements: readonly Judgement[],
): Counts | undefined {
  const [found, golden, negative] = [findings.map(keyOf), known.golden.map(keyOf), known.negative.map(keyOf)];
  const issues = [...golden, ...negative];
  const pairs =
    found.length === 0 || issues.length === 0
      ? []
      : judgements.find(
          (each) =>
            found.every((key) => each.findings.includes(key)) &&
            issues.every((key) => each.issues.includes(key)),
        )?.pairs;
  if (!pairs) return undefined;

  const among = (keys: readonly string[], finding: string): number[] =>
    keys.flatMap((key, at) => (pairs.some(([one, other]) => one === finding && other === key) ? at : []));
  const matched = oneToOne(found.map((finding) => among(golden, finding)));
  const wrong = found.filter((finding, at) => !matched.has(at) && among(negative, finding).length > 0);
  return { findings: found.length, known: golden.length, matched: matched.size, knownWrong: wrong.length };
}

/** Given the issues that each finding fits, the most findings that can each have one alone (Kuhn's algorithm). */
export function oneToOne(fits: readonly (readonly number[])[]): Set<number> {
  const holders = new Map<number, number>();
  const seat = (finding: number, tried: Set<number>): boolean =>
    (fits[finding] ?? []).some((issue) => {
      if (tried.has(issue)) return false;
      const holder = holders.get(issue);
      tried.add(issue);
      if (holder !== undefined && !seat(holder, tried)) return false;
      holders.set(issue, finding);
      return true;
    });
  for (const finding of fits.keys()) seat(finding, new Set());
  return new Set(holders.values());
}

/** Pools the rows, so that every finding and every issue weighs the same. */
export function pooled(rows: readonly Counts[]): Counts & Rates {
  const sum = (name: keyof Counts): number => rows.reduce((total, row) => total + row[name], 0);
  const share = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);
  const [findings, known, matched] = [sum('findings'), sum('known'), sum('matched')];
  return {
    precision: share(matched, findings),
    recall: share(matched, known),
    f1: share(2 * matched, findings + known),
    findings,
    known,
    matched,
    knownWrong: sum('knownWrong'),
  };
}

/** Such as `recall fell from 0.500 to 0.250`. */
export function drops(was: Rates, now: Rates): string[] {
  return RATES.flatMap((name) => {
    const [before, after] = [was[name] ?? 0, now[name] ?? 0];
    return after < before ? `${name} fell from ${before.toFixed(3)} to ${after.toFixed(3)}` : [];
  });
}

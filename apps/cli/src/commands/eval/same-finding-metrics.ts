/** Thresholds are tried to this precision. */
const STEP = 0.01;

export interface Scored {
  /** The label. */
  readonly same: boolean;
  /** The decision. */
  readonly found: boolean;
  readonly similarity: number;
}

export interface Rates {
  readonly samePairs: number;
  readonly differentPairs: number;
  /** Null with no pairs to measure it on. */
  readonly recall: number | null;
  readonly falsePositiveRate: number | null;
}

export interface Transfer extends Rates {
  readonly fittedOn: string;
  readonly triedOn: string;
  readonly threshold: number;
}

export function ratesOf(pairs: readonly Scored[]): Rates {
  const [same, different] = [pairs.filter((pair) => pair.same), pairs.filter((pair) => !pair.same)];
  const shareFound = (some: readonly Scored[]): number | null =>
    some.length === 0 ? null : rounded(some.filter(({ found }) => found).length / some.length);
  return {
    samePairs: same.length,
    differentPairs: different.length,
    recall: shareFound(same),
    falsePositiveRate: shareFound(different),
  };
}

/** Fits a threshold on each project, and tries it on each of the others. */
export function transfersOf(projects: ReadonlyMap<string, readonly Scored[]>): Transfer[] {
  return [...projects].flatMap(([fittedOn, own]) => {
    const threshold = fit(own);
    if (threshold === undefined) return [];
    return [...projects]
      .filter(([name]) => name !== fittedOn)
      .map(([triedOn, pairs]) => ({
        fittedOn,
        triedOn,
        threshold,
        ...ratesOf(pairs.map((pair) => ({ ...pair, found: pair.similarity >= threshold }))),
      }));
  });
}

/** The lowest threshold that takes no two different findings for one, since code decides by it with no judge. */
function fit(pairs: readonly Scored[]): number | undefined {
  const different = pairs.flatMap(({ same, similarity }) => (same ? [] : similarity));
  const highest = different.reduce((most, similarity) => Math.max(most, similarity), 0);
  return different.length === 0 ? undefined : rounded((Math.floor(highest / STEP) + 1) * STEP);
}

function rounded(value: number): number {
  return Number(value.toFixed(4));
}

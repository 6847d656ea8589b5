export interface Answers {
  /** For each query, where the first relevant thread came, from 1; 0 when none did. */
  readonly ranks: readonly number[];
  /** For each hunk that no thread bears on, whether it got an answer all the same. */
  readonly answered: readonly boolean[];
}

export interface Metrics {
  readonly recallAt1: number;
  readonly recallAt5: number;
  readonly recallAt10: number;
  readonly mrr: number;
  /** Null when there are no such hunks. */
  readonly unmatchedAnswered: number | null;
}

export function metricsOf({ ranks, answered }: Answers): Metrics {
  const within = (k: number): number => mean(ranks.map((rank) => Number(rank > 0 && rank <= k)));
  return {
    recallAt1: within(1),
    recallAt5: within(5),
    recallAt10: within(10),
    mrr: mean(ranks.map((rank) => rank && 1 / rank)),
    unmatchedAnswered: answered.length > 0 ? mean(answered.map(Number)) : null,
  };
}

function mean(values: readonly number[]): number {
  return Number((values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(4));
}

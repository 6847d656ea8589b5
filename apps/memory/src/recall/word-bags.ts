/** Tokens with their weights. */
export type Bag = ReadonlyMap<string, number>;

/** Keeps rarity within bounds in a scope of a few memories. */
const IMAGINED_BAGS = 20;

/** A repeat counts for less each time. */
export function bagOf(tokens: readonly string[]): Bag {
  const bag = new Map<string, number>();
  for (const token of tokens) bag.set(token, (bag.get(token) ?? 0) + 1);
  for (const [token, count] of bag) if (count > 1) bag.set(token, 1 + Math.log(count));
  return bag;
}

/** Lines count for less the further they are from each of the lines in `focus`, by default the last. */
export function bagOfLines(
  lines: readonly string[],
  tokensOf: (line: string) => readonly string[],
  focus: readonly number[] = [lines.length - 1],
): Bag {
  const bag = new Map<string, number>();
  lines.forEach((line, at) => {
    const weight = focus.reduce((sum, centre) => sum + 1 / (1 + Math.abs(centre - at)), 0);
    for (const token of tokensOf(line)) bag.set(token, (bag.get(token) ?? 0) + weight);
  });
  for (const [token, total] of bag) bag.set(token, Math.sqrt(total));
  return bag;
}

/** Words as they are spelled, and punctuation: what makes two lines look alike. */
export function shapeOf(line: string): string[] {
  return line.match(/[A-Za-z]+|[^\w\s]{1,3}/g) ?? [];
}

export function heaviest(bag: Bag, count: number): string[] {
  return [...bag]
    .sort((a, b) => b[1] - a[1])
    .slice(0, count)
    .map(([token]) => token);
}

/** Compares bags by TF-IDF, where a token is as rare as it is among the bags given. */
export class Rarity {
  private readonly holders = new Map<string, number>();
  private readonly lengths = new Map<Bag, number>();
  /** By the number of bags that hold a token. */
  private readonly squaredWeights: readonly number[];

  constructor(bags: readonly Bag[]) {
    for (const bag of bags) {
      for (const token of bag.keys()) this.holders.set(token, (this.holders.get(token) ?? 0) + 1);
    }
    this.squaredWeights = Array.from(
      { length: bags.length + 1 },
      (_, holders) => Math.log((bags.length + IMAGINED_BAGS) / (holders + 1)) ** 2,
    );
  }

  cosine(query: Bag, memory: Bag): number {
    const shared = this.product(query, memory);
    return shared && shared / (this.length(query) * this.length(memory));
  }

  /** About the share of `part` that `whole` holds, however much else it holds. */
  coverage(part: Bag, whole: Bag): number {
    let held = 0;
    for (const [token, weight] of part)
      if (whole.has(token)) held += weight * weight * this.squaredWeight(token);
    return held && held / this.length(part) ** 2;
  }

  private length(bag: Bag): number {
    const known = this.lengths.get(bag);
    if (known !== undefined) return known;
    let sum = 0;
    for (const [token, weight] of bag) sum += weight * weight * this.squaredWeight(token);
    this.lengths.set(bag, Math.sqrt(sum));
    return Math.sqrt(sum);
  }

  private product(a: Bag, b: Bag): number {
    if (b.size < a.size) return this.product(b, a);
    let sum = 0;
    for (const [token, weight] of a) {
      const other = b.get(token);
      if (other) sum += weight * other * this.squaredWeight(token);
    }
    return sum;
  }

  private squaredWeight(token: string): number {
    return this.squaredWeights[this.holders.get(token) ?? 0] ?? 0;
  }
}

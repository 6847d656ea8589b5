import type { Price } from '@precedent/config';
import type { Budget, Usage } from '@precedent/contracts';
import { ModelFailure } from './failure.js';
import type { Tokens } from './model.js';

/** With less room than this, an answer would only be cut off. */
const LEAST_USEFUL_OUTPUT = 1000;

export class OverBudget extends ModelFailure {}

export interface Reservation {
  readonly maxTokens: number;
  /** Set where the budget left less room than was wanted: what to say if the answer is cut off. */
  readonly shortage: OverBudget | undefined;
  /** Frees what was set aside, and books what the call really used. */
  settle(used: Tokens | undefined): void;
}

/** Counts what a review spends, and sets each call's worst case aside so that parallel calls cannot overspend. */
export class JobBudget {
  private readonly spent: Tokens[] = [];
  private readonly reserved = new Map<Promise<void>, Tokens>();

  constructor(
    private readonly limits: Pick<Budget, 'tokens' | 'costUsd'>,
    private readonly price: Price | undefined,
  ) {}

  async reserve(inputTokens: number, wantedOutput: number): Promise<Reservation> {
    // Calls in flight rarely use all that they reserved, so wait for them before settling for less.
    while (this.reserved.size > 0 && this.room(inputTokens).output < wantedOutput) {
      await Promise.race(this.reserved.keys());
    }
    const { output, limit } = this.room(inputTokens);
    const shortage =
      output < wantedOutput
        ? new OverBudget('request', `The budget of ${limit} ran out. Raise it in .precedent.yml.`)
        : undefined;
    if (shortage && output < LEAST_USEFUL_OUTPUT) throw shortage;
    const maxTokens = Math.min(wantedOutput, output);
    const { promise, resolve } = Promise.withResolvers<undefined>();
    this.reserved.set(promise, worstCase(inputTokens, maxTokens));
    return {
      maxTokens,
      shortage,
      settle: (used) => {
        this.reserved.delete(promise);
        this.book(used);
        resolve(undefined);
      },
    };
  }

  book(used: Tokens | undefined): void {
    if (used) this.spent.push(used);
  }

  totals(): Omit<Usage, 'modelCalls'> {
    const total = sum(this.spent);
    return {
      inputTokens: total.input + total.cacheRead + total.cacheWrite,
      outputTokens: total.output,
      cacheReadTokens: total.cacheRead,
      costUsd: this.price ? Number(costOf(total, this.price).toFixed(6)) : null,
    };
  }

  /** How many output tokens one more call may have, and which limit says so. */
  private room(inputTokens: number): { output: number; limit: string } {
    const taken = sum([...this.spent, ...this.reserved.values(), worstCase(inputTokens, 0)]);
    const byTokens = this.limits.tokens - (taken.input + taken.output + taken.cacheRead + taken.cacheWrite);
    const dollarsLeft = this.limits.costUsd - (this.price ? costOf(taken, this.price) : 0);
    const byCost = dollarsLeft <= 0 ? 0 : (dollarsLeft * 1e6) / (this.price?.output ?? 0);
    return byTokens <= byCost
      ? { output: Math.floor(byTokens), limit: `${this.limits.tokens.toLocaleString('en-US')} tokens` }
      : { output: Math.floor(byCost), limit: `$${this.limits.costUsd}` };
  }
}

/** Input is dearest when it is written to the cache. */
export function worstCase(input: number, output: number): Tokens {
  return { input: 0, output, cacheRead: 0, cacheWrite: input };
}

function sum(list: readonly Tokens[]): Tokens {
  const of = (kind: keyof Tokens): number => list.reduce((total, tokens) => total + tokens[kind], 0);
  return {
    input: of('input'),
    output: of('output'),
    cacheRead: of('cacheRead'),
    cacheWrite: of('cacheWrite'),
  };
}

export function costOf(tokens: Tokens, price: Price): number {
  const cached =
    tokens.cacheRead * (price.cacheRead ?? price.input) +
    tokens.cacheWrite * (price.cacheWrite ?? price.input);
  return (tokens.input * price.input + tokens.output * price.output + cached) / 1e6;
}

import {
  addUsage,
  NO_USAGE,
  PrecedentError,
  type CheckStatus,
  type DistillationProgressed,
  type DistillationRequested,
  type InputOf,
  type RepositorySource,
  type Usage,
} from '@precedent/contracts';

export type Progress = InputOf<typeof DistillationProgressed>;
export type OnProgress = (progress: Progress) => Promise<void> | void;

/** Bounds a run whose model has no known price. */
const TOKENS_PER_DOLLAR = 400_000;

/** What counts against a budget, in dollars. */
export function chargeOf({ costUsd, inputTokens, outputTokens }: Usage): number {
  return costUsd ?? (inputTokens + outputTokens) / TOKENS_PER_DOLLAR;
}

/** What one run of distillation has done and spent. */
export class DistillationRun {
  readonly counts = { read: 0, left: 0, learned: 0, merged: 0, superseded: 0 };
  /** What came of each lesson's latest trial. */
  readonly checks = new Map<string, CheckStatus>();
  problem: string | undefined;
  /** The repository's `ignore` patterns, once they are known. */
  ignoreList: string[] | undefined;
  private usage: Usage = NO_USAGE;

  constructor(
    private readonly request: InputOf<typeof DistillationRequested>,
    private readonly tell: OnProgress,
  ) {
    this.ignoreList = request.ignore;
  }

  /** Until the repository's list is read, every file counts as ignored. */
  get ignore(): string[] {
    return this.ignoreList ?? ['**'];
  }

  get scope(): string {
    return this.request.scope;
  }

  get code(): RepositorySource | undefined {
    return this.request.code;
  }

  /** What the next call may cost. Fails with `too-large` once the budget is spent. */
  allowance(): number {
    const left = this.request.costUsd - chargeOf(this.usage);
    if (left > 0) return left;
    throw new PrecedentError('too-large', 'The budget for one run is spent.');
  }

  spend(usage: Usage): void {
    this.usage = addUsage(this.usage, usage);
  }

  async report(finished = false): Promise<Progress> {
    const { scope, runId } = this.request;
    const count = (wanted: CheckStatus): number =>
      [...this.checks.values()].filter((status) => status === wanted).length;
    const checks = { active: count('active'), refused: count('refused'), waiting: count('waiting') };
    const progress = {
      scope,
      runId,
      finished,
      ...this.counts,
      checks,
      usage: this.usage,
      problem: this.problem,
    };
    await this.tell(progress);
    return progress;
  }
}

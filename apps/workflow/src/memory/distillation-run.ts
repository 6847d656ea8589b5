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

type Progress = InputOf<typeof DistillationProgressed>;

/** Bounds a run whose model has no known price. */
const MAX_TOKENS = 2_000_000;

/** What one run of distillation has done and spent. */
export class DistillationRun {
  readonly counts = { read: 0, left: 0, learned: 0, merged: 0, superseded: 0 };
  /** What came of each lesson's latest trial. */
  readonly checks = new Map<string, CheckStatus>();
  problem: string | undefined;
  private usage: Usage = NO_USAGE;

  constructor(
    private readonly request: InputOf<typeof DistillationRequested>,
    /** The repository's `ignore` patterns. */
    readonly ignore: string[],
    private readonly tell: (progress: Progress) => void,
  ) {}

  get scope(): string {
    return this.request.scope;
  }

  get code(): RepositorySource | undefined {
    return this.request.code;
  }

  /** What the next call may cost. Fails with `too-large` once the budget is spent. */
  allowance(): number {
    const { costUsd, inputTokens, outputTokens } = this.usage;
    const left = this.request.costUsd - (costUsd ?? 0);
    if (costUsd === null ? inputTokens + outputTokens < MAX_TOKENS : left > 0) return left;
    throw new PrecedentError('too-large', 'The budget for one run is spent.');
  }

  spend(usage: Usage): void {
    this.usage = addUsage(this.usage, usage);
  }

  report(finished = false): void {
    const { scope, runId } = this.request;
    const count = (wanted: CheckStatus): number =>
      [...this.checks.values()].filter((status) => status === wanted).length;
    const checks = { active: count('active'), refused: count('refused'), waiting: count('waiting') };
    this.tell({ scope, runId, finished, ...this.counts, checks, usage: this.usage, problem: this.problem });
  }
}

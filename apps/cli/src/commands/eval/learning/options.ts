import type { RunOptions } from '../harness/mode.js';

export interface LearningOptions extends RunOptions {
  readonly limit?: number;
  readonly merged?: number;
  readonly clone?: string;
  readonly until?: string;
  readonly past?: number;
  /** False after `--no-baseline`. */
  readonly baseline: boolean;
  readonly concurrency: number;
}

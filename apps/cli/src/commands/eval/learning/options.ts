import type { RunOptions } from '../harness/mode.js';

export interface LearningOptions extends RunOptions {
  readonly limit?: number;
  readonly merged?: number;
  readonly clone?: string;
  /** False after `--no-baseline`. */
  readonly baseline: boolean;
  readonly concurrency: number;
}

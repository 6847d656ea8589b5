import type { Context } from '../../../context.js';
import type { Arm } from '../harness/arms.js';
import type { Mode } from '../harness/mode.js';

export interface Run extends Mode {
  readonly context: Context;
  readonly arms: readonly Arm[];
  readonly concurrency: number;
}

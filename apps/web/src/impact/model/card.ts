import type { Group } from './folding.js';
import type { Risk } from './graph.js';

export interface Card extends Group {
  column: number;
  x: number;
  y: number;
  /** Of its riskiest file. */
  risk: Risk;
  counts: Record<Risk, number>;
  isFlagged: boolean;
  /** Other files of its folder are shown beside it. */
  isRemainder: boolean;
}

import { nice, ticks } from 'd3-array';
import { count } from '../ui/format.js';
import type { Measure } from './measures.js';

export interface Tick {
  value: number;
  label: string;
}

/** Round values from zero to at least `most`. A count is never split, and a share always runs to 100%. */
export function axisOf(unit: Measure['unit'], most: number): Tick[] {
  if (unit === 'share') return [0, 0.5, 1].map((value) => ({ value, label: `${100 * value}%` }));
  const [, top] = nice(0, unit === 'count' ? Math.max(2, most) : most || 1, 3);
  const values = ticks(0, top, 3).filter((value) => unit === 'dollars' || Number.isInteger(value));
  const step = values[1] ?? 1;
  const decimals = step >= 1 ? 0 : Math.max(2, Math.ceil(-Math.log10(step)));
  return values.map((value) => ({
    value,
    label: unit === 'count' ? count(value) : `$${value.toFixed(decimals)}`,
  }));
}

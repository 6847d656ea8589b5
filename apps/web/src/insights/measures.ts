import { count, dollars, plural } from '../ui/format.js';
import { type Figures, isQuiet } from './periods.js';

/** A share of fewer than this swings too much to mean anything. */
export const ENOUGH = 10;

export interface Reading {
  /** Undefined where there is nothing to divide by, or no price is known. That is not zero. */
  value: number | undefined;
  text: string;
  /** It rests on too little, or leaves something out. */
  isUnsure: boolean;
}

export interface Measure {
  name: string;
  means: string;
  unit: 'count' | 'share' | 'dollars';
  /** What `isUnsure` means for it. */
  doubt?: string;
  read: (figures: Figures) => Reading;
  /** What its headline figure stands beside. */
  context: (figures: Figures) => string;
}

export const MEASURES: readonly Measure[] = [
  {
    name: 'Findings acted on',
    means: 'Accepted by a person, or fixed by a push.',
    unit: 'count',
    read: ({ accepted }) => counted(accepted),
    context: ({ findings }) => `with ${count(findings)} raised`,
  },
  {
    name: 'Rejections',
    means: 'Findings that the team turned down.',
    unit: 'count',
    read: ({ rejected }) => counted(rejected),
    context: ({ reviews }) => `in ${plural(reviews, 'review')}`,
  },
  {
    name: 'Share acted on',
    means: 'Of the findings that were acted on or rejected.',
    unit: 'share',
    doubt: `fewer than ${ENOUGH} verdicts`,
    read: ({ accepted, rejected }) => share(accepted, accepted + rejected),
    context: ({ accepted, rejected }) => outOf(accepted + rejected, 'verdict'),
  },
  {
    name: 'Remarks missed',
    means: 'What a teacher asked for on a reviewed pull request, and no finding had.',
    unit: 'count',
    read: ({ missed }) => counted(missed),
    context: ({ anticipated }) => `with ${count(anticipated)} anticipated`,
  },
  {
    name: 'Repeats withheld',
    means: 'Not raised, because the team had rejected the same.',
    unit: 'count',
    read: ({ withheld }) => counted(withheld),
    context: () => '',
  },
  {
    name: 'Cache hits',
    means: 'Units of code that needed no new look from a model.',
    unit: 'share',
    doubt: `fewer than ${ENOUGH} units`,
    read: ({ reused, units }) => share(reused, units),
    context: ({ units }) => outOf(units, 'unit'),
  },
  {
    name: 'Spend',
    means: 'Model calls of reviews and comparisons.',
    unit: 'dollars',
    doubt: 'leaves out a model with no known price',
    read: spend,
    context: ({ modelCalls }) => `on ${plural(modelCalls, 'model call')}`,
  },
];

export interface Trend {
  direction?: 'up' | 'down';
  text: string;
}

/** It names a change only where both figures can bear one. */
export function trendOf({ read, unit }: Measure, now: Figures, before: Figures): Trend {
  if (isQuiet(before)) return { text: 'Nothing in the period before' };
  const [is, was] = [read(now), read(before)];
  if (is.value === undefined || was.value === undefined || is.isUnsure || was.isUnsure)
    return { text: unit === 'dollars' ? 'Not compared: a price is unknown' : 'Too little to compare' };
  if (is.text === was.text) return { text: 'The same as the period before' };
  const direction = is.value > was.value ? 'up' : 'down';
  return { direction, text: `${direction === 'up' ? 'Up' : 'Down'} from ${was.text} in the period before` };
}

function counted(value: number): Reading {
  return { value, text: count(value), isUnsure: false };
}

function share(part: number, whole: number): Reading {
  if (whole === 0) return { value: undefined, text: '–', isUnsure: false };
  const isUnsure = whole < ENOUGH;
  return {
    value: part / whole,
    text: isUnsure ? `${part} of ${whole}` : `${Math.round((100 * part) / whole)}%`,
    isUnsure,
  };
}

function spend({ costUsd, unpriced }: Figures): Reading {
  if (unpriced === 0) return { value: costUsd, text: dollars(costUsd), isUnsure: false };
  return costUsd === 0
    ? { value: undefined, text: 'Unknown', isUnsure: true }
    : { value: costUsd, text: `At least ${dollars(costUsd)}`, isUnsure: true };
}

/** What follows a share, which for a small whole already names it. */
function outOf(whole: number, noun: string): string {
  if (whole === 0) return `no ${noun}s`;
  return whole < ENOUGH ? `${noun}s` : `of ${plural(whole, noun)}`;
}

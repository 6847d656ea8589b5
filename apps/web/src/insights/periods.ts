import type { DayFigures } from '@precedent/api/browser';

export type Figures = Omit<DayFigures, 'day'>;

/** The sum over some days, which is one bar or point of a plot. */
export interface Bucket extends Figures {
  from: string;
  to: string;
}

export interface Period {
  label: string;
  days: number;
  /** Days in a bucket. It divides `days`, so no bucket is shorter than the others. */
  step: number;
}

export const MONTH: Period = { label: '30 days', days: 30, step: 1 };
export const PERIODS: readonly Period[] = [
  { label: '7 days', days: 7, step: 1 },
  MONTH,
  { label: '13 weeks', days: 91, step: 7 },
  { label: '52 weeks', days: 364, step: 14 },
];

const DAY_MS = 86_400_000;
const dayAndMonth = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });
const withYear = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeZone: 'UTC' });

/** The UTC days of the period that ends today, and of the one before it. */
export function rangeOf({ days }: Period, now: number): { from: string; to: string } {
  const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);
  return { from: dayOf(now - (2 * days - 1) * DAY_MS), to: dayOf(now) };
}

export function split(
  days: readonly DayFigures[],
  period: Period,
): { buckets: Bucket[]; now: Bucket; before: Bucket } {
  const recent = days.slice(-period.days);
  const buckets: Bucket[] = [];
  for (let at = 0; at < recent.length; at += period.step)
    buckets.push(sum(recent.slice(at, at + period.step)));
  return { buckets, now: sum(recent), before: sum(days.slice(0, -period.days)) };
}

export function isQuiet({ reviews, accepted, rejected, anticipated, missed, modelCalls }: Figures): boolean {
  return reviews + accepted + rejected + anticipated + missed + modelCalls === 0;
}

export function shortDay(day: string): string {
  return dayAndMonth.format(new Date(day));
}

export function spanOf({ from, to }: Pick<Bucket, 'from' | 'to'>): string {
  return withYear.formatRange(new Date(from), new Date(to));
}

function sum(days: readonly DayFigures[]): Bucket {
  const total = (name: keyof Figures): number => days.reduce((all, day) => all + day[name], 0);
  return {
    from: days[0]?.day ?? '',
    to: days.at(-1)?.day ?? '',
    reviews: total('reviews'),
    findings: total('findings'),
    citing: total('citing'),
    accepted: total('accepted'),
    rejected: total('rejected'),
    anticipated: total('anticipated'),
    missed: total('missed'),
    withheld: total('withheld'),
    units: total('units'),
    reused: total('reused'),
    modelCalls: total('modelCalls'),
    costUsd: total('costUsd'),
    unpriced: total('unpriced'),
  };
}

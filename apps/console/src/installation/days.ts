import type { DayFigures } from '@precedent/api';
import { PrecedentError } from '@precedent/contracts';

const DAY_MS = 86_400_000;
const [USUAL_DAYS, MAX_DAYS] = [30, 732];

const QUIET_DAY: Omit<DayFigures, 'day'> = {
  reviews: 0,
  findings: 0,
  citing: 0,
  withheld: 0,
  units: 0,
  reused: 0,
  modelCalls: 0,
  costUsd: 0,
  unpriced: 0,
  accepted: 0,
  rejected: 0,
  anticipated: 0,
  missed: 0,
};

/** UTC days, both included. */
export interface Period {
  readonly from: string;
  readonly to: string;
}

export function periodOf(asked: Partial<Period>, now = Date.now()): Period {
  const to = asked.to ?? dayAt(now);
  const period = { from: asked.from ?? dayAt(Date.parse(to) - (USUAL_DAYS - 1) * DAY_MS), to };
  const length = lengthOf(period);
  if (length >= 1 && length <= MAX_DAYS) return period;
  throw new PrecedentError('invalid-input', `The period must run forwards, for at most ${MAX_DAYS} days.`);
}

/** Every day of the period, with the figures that were counted for it and zeros for the rest. */
export function everyDay(period: Period, counted: readonly Partial<DayFigures>[]): DayFigures[] {
  const byDay = Map.groupBy(counted, ({ day }) => day);
  return Array.from({ length: lengthOf(period) }, (_, index) => {
    const day = dayAt(Date.parse(period.from) + index * DAY_MS);
    return (byDay.get(day) ?? []).reduce<DayFigures>((sum, part) => ({ ...sum, ...part }), {
      day,
      ...QUIET_DAY,
    });
  });
}

function lengthOf({ from, to }: Period): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
}

function dayAt(ms: number): string {
  return new Date(ms).toISOString().slice(0, 10);
}

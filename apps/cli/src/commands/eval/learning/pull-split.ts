import { ListedPull } from '@precedent/contracts';
import { z } from 'zod';

/** The most pull requests after the date that are read for remarks. */
export const MOST_LATER = 100;

export const PullSplit = z.object({
  until: z.iso.datetime(),
  earlier: z.array(ListedPull),
  later: z.array(ListedPull),
});
export type PullSplit = z.infer<typeof PullSplit>;

export const isAfter = (date: string, other: string): boolean => Date.parse(date) > Date.parse(other);

/**
 * Splits pull requests, the latest updated first, at a date that by default leaves a third of them later. One that
 * was touched after the date teaches nothing, since its outcome and its resolved threads would be hindsight.
 */
export function splitPulls(
  pulls: readonly ListedPull[],
  past: number,
  given?: string,
): PullSplit | undefined {
  const date = given ?? pulls[Math.min(MOST_LATER, Math.ceil(pulls.length / 3))]?.updatedAt;
  if (date === undefined) return undefined;
  // A pull request that is updated while the pages are read shifts them, so another is listed twice.
  const distinct = [...new Map(pulls.map((pull) => [pull.number, pull])).values()];
  return {
    until: new Date(date).toISOString(),
    earlier: distinct.filter(({ updatedAt }) => !isAfter(updatedAt, date)).slice(0, past),
    later: distinct.filter(({ updatedAt }) => isAfter(updatedAt, date)).slice(-MOST_LATER),
  };
}

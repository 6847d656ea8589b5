import type { ReviewFigures } from '@precedent/contracts';
import type { Listing } from './listing.js';

/** The figures of one day's reviews. A comparison did no work for the team, but it was paid for. */
export function figuresOf(day: string, listings: readonly Listing[]): ReviewFigures {
  const real = listings.filter(({ comparisonId }) => comparisonId === undefined);
  const sum = (some: readonly Listing[], count: (listing: Listing) => number): number =>
    some.reduce((total, listing) => total + count(listing), 0);
  return {
    day,
    reviews: real.length,
    findings: sum(real, ({ firsts }) => firsts.findings),
    citing: sum(real, ({ firsts }) => firsts.citing),
    withheld: sum(real, ({ firsts }) => firsts.withheld),
    units: sum(real, ({ usage }) => usage.reuse.units),
    reused: sum(real, ({ usage }) => usage.reuse.reused),
    modelCalls: sum(listings, ({ usage }) => usage.modelCalls),
    costUsd: Number(sum(listings, ({ usage }) => usage.costUsd ?? 0).toFixed(6)),
    unpriced: listings.filter(({ usage }) => usage.costUsd === null).length,
  };
}

import type { Comparison } from '@precedent/api/browser';
import type { Finding, Withheld } from '@precedent/contracts';

/** One issue, as each half saw it. */
export interface Pair {
  /** Whichever half raised it, for its place and its code. */
  finding: Finding;
  without?: Finding;
  with?: Finding;
  withheld?: Withheld;
}

export interface Pairs {
  added: Pair[];
  silenced: Pair[];
  /** Raised in both, and given a precedent by memory. */
  backed: Pair[];
  unchanged: Pair[];
  unexplained: Pair[];
}

const WORST_FIRST = ['blocker', 'major', 'minor'];

export function pairsOf(comparison: Comparison): Pairs {
  const pair = (ids: readonly string[]): Pair[] =>
    ids
      .flatMap((id) => {
        const [without, remembering] = [comparison.without, comparison.with].map(({ findings }) =>
          findings.find((one) => one.id === id),
        );
        const withheld = comparison.with.withheld.find(({ findingId }) => findingId === id);
        const finding = remembering ?? without;
        return finding ? [{ finding, without, with: remembering, withheld }] : [];
      })
      .sort((a, b) => WORST_FIRST.indexOf(a.finding.severity) - WORST_FIRST.indexOf(b.finding.severity));
  const both = pair(comparison.unchanged);
  const isBacked = ({ finding }: Pair): boolean => comparison.isFair && finding.citations.length > 0;
  return {
    added: pair(comparison.added),
    silenced: pair(comparison.silenced),
    backed: both.filter(isBacked),
    unchanged: both.filter((one) => !isBacked(one)),
    unexplained: pair([...comparison.unexplained.with, ...comparison.unexplained.without]),
  };
}

/** Claims nothing for memory when either review fell short, since that alone makes them differ. */
export function headlineOf({ added, silenced, backed }: Pairs, isFair: boolean): string {
  if (!isFair) return 'These two cannot be compared fairly.';
  const deeds = [
    { pairs: added, verb: 'added', end: '' },
    { pairs: silenced, verb: 'silenced', end: '' },
    { pairs: backed, verb: 'backed', end: ' with a precedent' },
  ]
    .filter(({ pairs }) => pairs.length > 0)
    .map(
      ({ pairs: { length }, verb, end }, index) =>
        `${verb} ${length}${index > 0 ? '' : length === 1 ? ' finding' : ' findings'}${end}`,
    );
  return deeds.length === 0
    ? 'Memory changed no finding here.'
    : `Memory ${new Intl.ListFormat('en-GB').format(deeds)}.`;
}

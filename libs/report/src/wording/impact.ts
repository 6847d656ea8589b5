import type { Impact, ImpactNode } from '@precedent/contracts';
import { counted, digits } from './summary.js';

const MAX_LISTED = 8;

export interface AtRisk {
  readonly headline: string;
  /** Red before amber, then the nearest. A changed file is here only if it is red or flagged. */
  readonly listed: readonly ImpactNode[];
  readonly more: number;
}

/** Undefined when the change reaches no other file, and none of its own has a past. */
export function atRiskIn({ nodes, omitted }: Impact): AtRisk | undefined {
  const dependents = nodes.filter(({ relation }) => relation === 'dependent');
  const risky = dependents.filter(({ risk }) => risk !== 'green');
  const marked = nodes.filter(
    ({ relation, risk, flags }) => relation === 'changed' && (risk === 'red' || flags > 0),
  );
  if (dependents.length + marked.length === 0) return undefined;

  const unlisted = omitted?.atRisk ?? 0;
  const affected = risky.length + unlisted;
  const ranked = [...marked, ...risky].sort(
    (a, b) =>
      Number(b.risk === 'red') - Number(a.risk === 'red') || a.distance - b.distance || b.flags - a.flags,
  );
  return {
    headline:
      affected > 0
        ? `${counted(affected, 'other file')} may be affected.`
        : 'No other file was found to use what changed.',
    listed: ranked.slice(0, MAX_LISTED),
    more: Math.max(0, ranked.length - MAX_LISTED) + unlisted,
  };
}

export function reasonsOf({ reasons, flags }: ImpactNode): string {
  const flagged = flags > 0 ? [`Broke a team rule in ${counted(flags, 'past review')}.`] : [];
  return [...reasons, ...flagged].join(' ');
}

export function moreOf({ more }: AtRisk): string[] {
  return more > 0 ? [`and ${digits(more)} more`] : [];
}

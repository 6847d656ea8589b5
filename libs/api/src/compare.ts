import type { Review } from '@precedent/contracts';
import type { Comparison } from './routes/comparisons.js';

/**
 * Memory gets the credit for a difference only where a citation or a rejection shows its hand, and only if both
 * halves are complete: a finding in one file may come from reading another, which the other half missed.
 */
export function compare(id: string, without: Review, remembering: Review): Comparison {
  const before = new Set(without.findings.map((finding) => finding.id));
  const after = new Set(remembering.findings.map((finding) => finding.id));
  const cites = new Set(remembering.findings.flatMap((one) => (one.citations.length > 0 ? one.id : [])));
  const withheld = new Set(remembering.withheld.flatMap((one) => (one.memoryId ? one.findingId : [])));
  const [gained, lost] = [after.difference(before), before.difference(after)];
  const isFair = without.status === 'complete' && remembering.status === 'complete';
  const added = new Set([...gained].filter((finding) => isFair && cites.has(finding)));
  const silenced = new Set([...lost].filter((finding) => isFair && withheld.has(finding)));
  return {
    id,
    without,
    with: remembering,
    isFair,
    added: [...added],
    silenced: [...silenced],
    unchanged: [...after].filter((finding) => before.has(finding)),
    unexplained: { without: [...lost.difference(silenced)], with: [...gained.difference(added)] },
  };
}

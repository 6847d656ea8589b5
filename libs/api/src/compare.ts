import type { Review } from '@precedent/contracts';
import type { Comparison } from './routes/comparisons.js';

/** Memory gets the credit for a difference only where a citation or a rejection shows its hand. */
export function compare(id: string, without: Review, remembering: Review): Comparison {
  const before = new Set(without.findings.map((finding) => finding.id));
  const after = new Set(remembering.findings.map((finding) => finding.id));
  const cites = new Set(remembering.findings.flatMap((one) => (one.citations.length > 0 ? one.id : [])));
  const withheld = new Set(remembering.withheld.flatMap((one) => (one.memoryId ? one.findingId : [])));
  const [gained, lost] = [after.difference(before), before.difference(after)];
  return {
    id,
    without,
    with: remembering,
    added: [...gained].filter((finding) => cites.has(finding)),
    silenced: [...lost].filter((finding) => withheld.has(finding)),
    unchanged: [...after].filter((finding) => before.has(finding)),
    unexplained: { without: [...lost.difference(withheld)], with: [...gained.difference(cites)] },
  };
}

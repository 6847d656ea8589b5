import type { Impact } from '@precedent/contracts';
import { count, plural } from '../../ui/format.js';
import { isAtRisk } from './graph.js';

/** The picture in a sentence, with what the review had no room to list. */
export function summaryOf({ nodes, omitted }: Impact): string {
  const changed = nodes.filter(({ relation }) => relation === 'changed');
  const affected =
    nodes.filter((node) => node.relation === 'dependent' && isAtRisk(node)).length + (omitted?.atRisk ?? 0);
  const reach =
    affected === 0
      ? 'No other file was found to use what changed.'
      : `${plural(affected, 'other')} may be affected.`;
  const said = `${plural(changed.length, 'file')} changed. ${reach}`;
  if (!omitted) return said;
  if (omitted.nodes === 0) return `${said} Left out: ${plural(omitted.edges, 'import')}.`;
  return `${said} Left out: ${plural(omitted.nodes, 'file')}, ${omitted.atRisk === 0 ? 'none' : count(omitted.atRisk)} of them at risk.`;
}

import type { ImpactNode } from '@precedent/contracts';
import { section } from '../prompts/briefing.js';
import { fence } from '../prompts/untrusted.js';
import type { ChangeImpact } from './impact.js';

const MAX_FILES = 20;
/** Under a module that everything imports, the list would otherwise outweigh a small change. */
const MAX_FILES_PER_PATH = 5;
const MAX_CALL_SITES = 30;

/** The files at risk downstream of these, and the lines in them that use what changed. */
export function impactSection({ impact, callSites }: ChangeImpact, paths: readonly string[]): string {
  const atRisk = new Map(
    impact.nodes.filter(({ risk }) => risk !== 'green').map((node) => [node.path, node]),
  );
  const importers = Map.groupBy(impact.edges, ({ to }) => to);
  const reached = new Set(paths);
  for (const path of reached) {
    for (const { from } of importers.get(path) ?? []) if (atRisk.has(from)) reached.add(from);
  }
  // Of a changed file, the model sees the rest for itself.
  const nodes = [...reached]
    .flatMap((path) => atRisk.get(path) ?? [])
    .filter(({ relation, risk }) => relation === 'dependent' || risk === 'red')
    // The list is cut short, and a fragile file must not be what falls off it.
    .sort((one, other) => Number(other.risk === 'red') - Number(one.risk === 'red'));
  const lines = nodes.slice(0, Math.min(MAX_FILES, MAX_FILES_PER_PATH * paths.length)).map(showNode);
  if (nodes.length > lines.length) lines.push(`and at least ${nodes.length - lines.length} more`);
  const sites = callSites
    .filter(({ of }) => paths.includes(of))
    .slice(0, MAX_CALL_SITES)
    .map(({ path, line, text }) => `${path}:${line}| ${text}`);

  return section('What these files can break', [
    ...(lines.length > 0 ? [fence({ is: 'files at risk' }, lines.join('\n'))] : []),
    ...(sites.length > 0
      ? [fence({ is: 'some call sites, which the change leaves as they are' }, sites.join('\n'))]
      : []),
  ]);
}

function showNode({ path, risk, reasons }: ImpactNode): string {
  return `${JSON.stringify(path)}${risk === 'red' ? ' (fragile)' : ''}: ${reasons.join(' ')}`;
}

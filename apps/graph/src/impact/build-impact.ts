import type { Impact, ImpactNode } from '@precedent/contracts';
import { whyAffected, whyChanged } from './reasons.js';
import { isInert, shownAs, type Trace } from './trace.js';

/** Beside the changed files, which are always listed. */
const MAX_NODES = 300;
/** Room that dependents cannot take from what the change imports. */
const DEPENDENCY_NODES = 50;
const MAX_EDGES = 2000;

type Placed = Pick<ImpactNode, 'path' | 'distance' | 'risk' | 'relation'>;

/** The files that the change alters or may affect, the nearest first. Only these can be red. */
export function atRisk(trace: Trace): string[] {
  const { entries, touched, affected, distances } = trace;
  return [...distances.keys()].filter((path) => {
    if (isInert(trace, path)) return false;
    const entry = entries.get(path);
    const isAltered =
      entry !== undefined && (entry.change !== 'modified' || touched.get(path)?.isCode === true);
    return isAltered || (affected.get(path)?.causes.length ?? 0) > 0;
  });
}

/** The review's `impact`. Where there is too much to list, the riskiest and nearest files are kept. */
export function buildImpact(trace: Trace, fragile: ReadonlySet<string>): Impact {
  const { graph, entries, distances } = trace;
  const risky = new Set(atRisk(trace));
  const downstream = [...distances]
    .filter(([path]) => shownAs(trace, path) === path)
    .map(([path, distance]): Placed => ({
      path,
      distance,
      risk: !risky.has(path) ? 'green' : fragile.has(path) ? 'red' : 'amber',
      relation: entries.has(path) ? 'changed' : 'dependent',
    }));
  const importers = new Map<string, string>();
  for (const path of entries.keys()) {
    for (const { to } of graph.linksOf(path))
      if (!distances.has(to) && !importers.has(to)) importers.set(to, path);
  }
  const dependencies = [...importers.keys()].map((path): Placed => ({
    path,
    distance: 1,
    risk: 'green',
    relation: 'dependency',
  }));

  const { changed = [], dependent = [] } = Object.groupBy(downstream, ({ relation }) => relation);
  const { red = [], amber = [], green = [] } = Object.groupBy(dependent, ({ risk }) => risk);
  const keptDependents = [...red, ...amber, ...green].slice(
    0,
    MAX_NODES - Math.min(dependencies.length, DEPENDENCY_NODES),
  );
  const kept = [...changed, ...keptDependents, ...dependencies.slice(0, MAX_NODES - keptDependents.length)];

  const reasonsOf = ({ path, relation }: Placed): string[] => {
    if (relation === 'dependency')
      return [`Imported by ${importers.get(path) ?? 'the change'}, and not affected by it.`];
    if (isInert(trace, path)) return ['A document that no code imports.'];
    const entry = entries.get(path);
    const reasons = [...(entry ? whyChanged(trace, entry) : []), ...whyAffected(trace, path)];
    return reasons.length > 0 ? reasons : ['Downstream of the change, but uses nothing that it touches.'];
  };
  const edges = edgesAmong(trace, kept);
  const omitted = {
    nodes: downstream.length + dependencies.length - kept.length,
    atRisk: Math.max(0, red.length + amber.length - keptDependents.length),
    edges: Math.max(0, edges.length - MAX_EDGES),
  };
  return {
    nodes: kept.map((node) => ({ ...node, reasons: reasonsOf(node), flags: 0 })),
    edges: edges.slice(0, MAX_EDGES),
    ...(omitted.nodes + omitted.edges > 0 && { omitted }),
  };
}

/** Those by which the change first reaches a file come first. */
function edgesAmong(trace: Trace, nodes: readonly Placed[]): Impact['edges'] {
  const listed = new Set(nodes.map(({ path }) => path));
  const [first, rest]: [Impact['edges'], Impact['edges']] = [[], []];
  for (const from of listed) {
    const cause = trace.affected.get(from)?.causes[0]?.link.to;
    for (const to of new Set(trace.graph.linksOf(from).map((link) => shownAs(trace, link.to)))) {
      if (to === from || !listed.has(to)) continue;
      (cause !== undefined && to === shownAs(trace, cause) ? first : rest).push({ from, to });
    }
  }
  return [...first, ...rest];
}

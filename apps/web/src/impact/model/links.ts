import { type Graph, isAtRisk } from './graph.js';
import type { Card } from './card.js';

/** Imports between two cards. `inner` is the one nearer the change. */
export interface Link {
  inner: Card;
  outer: Card;
  /** Whether the change may travel along it. */
  isHot: boolean;
}

/** Up to this many links can all be followed by eye. */
const FEW = 24;

/**
 * What is drawn while nothing is pointed at: imports between neighbouring columns. Where those would make a tangle,
 * each card keeps only its strongest link towards the change.
 */
export function restingLinks(graph: Graph, cardOf: ReadonlyMap<string, Card>): Link[] {
  const byOuter = new Map<Card, Map<Card, { strength: number; isHot: boolean }>>();
  for (const [from, targets] of graph.imports) {
    for (const to of targets) {
      const [importer, imported] = [cardOf.get(from), cardOf.get(to)];
      const [user, used] = [graph.files.get(from), graph.files.get(to)];
      if (!importer || !imported || !user || !used) continue;
      if (importer.column - imported.column !== 1) continue;
      const isUpstream =
        used.relation === 'added' ? user.relation !== 'added' || used.column < 0 : used.column < 0;
      const [inner, outer] = isUpstream ? [importer, imported] : [imported, importer];
      const isHot = user.relation === 'dependent' && isAtRisk(user) && isAtRisk(used);
      const links = byOuter.get(outer) ?? new Map<Card, { strength: number; isHot: boolean }>();
      const known = links.get(inner) ?? { strength: 0, isHot };
      byOuter.set(outer, links.set(inner, { strength: known.strength + 1, isHot: known.isHot || isHot }));
    }
  }
  const ranked = [...byOuter].map(([outer, links]) =>
    [...links]
      .sort(([, one], [, other]) => Number(other.isHot) - Number(one.isHot) || other.strength - one.strength)
      .map(([inner, { isHot }]) => ({ inner, outer, isHot })),
  );
  const all = ranked.flat();
  return all.length <= FEW ? all : ranked.flatMap((links) => links.slice(0, 1));
}

/** Every other card that this one imports, or that imports it. */
export function neighboursOf(
  { imports, importers }: Graph,
  cardOf: ReadonlyMap<string, Card>,
  card: Card,
): Card[] {
  const paths = card.files.flatMap(({ path }) => [
    ...(imports.get(path) ?? []),
    ...(importers.get(path) ?? []),
  ]);
  return [...new Set(paths.flatMap((path) => cardOf.get(path) ?? []))].filter((other) => other !== card);
}

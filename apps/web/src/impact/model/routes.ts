import { type Graph, type GraphFile, isAtRisk } from './graph.js';

/** For each file, the next one on its way to the change. A changed file leads to itself. */
export type Routes = ReadonlyMap<string, string>;

/**
 * The shortest way is often not the one that the change takes: a file may import it directly and use nothing of
 * it. So the imports that carry the change are tried first, then any between files at risk, and only then the rest.
 */
export function routesOf({ files, imports, importers }: Graph): Routes {
  const next = new Map<string, string>();
  for (const { path, relation } of files.values()) if (relation === 'changed') next.set(path, path);

  const spread = (links: Graph['imports'][], admits: (file: GraphFile, via: GraphFile) => boolean): void => {
    // A map's iterator also visits what is added on the way, which makes this breadth first.
    for (const reached of next.keys()) {
      const via = files.get(reached);
      for (const path of links.flatMap((link) => [...(link.get(reached) ?? [])])) {
        const file = files.get(path);
        if (file && via && !next.has(path) && admits(file, via)) next.set(path, reached);
      }
    }
  };
  const carries = (file: GraphFile, via: GraphFile): boolean =>
    file.relation === 'dependent' && isAtRisk(file) && isAtRisk(via);

  spread(
    [importers],
    (file, via) => carries(file, via) && imports.get(file.path)?.values().next().value === via.path,
  );
  spread([importers], carries);
  spread([importers], (file, via) => file.relation === 'dependent' && file.column > via.column);
  spread([importers], (file) => file.relation === 'dependent');
  spread([imports], (file, via) => file.relation === 'dependency' && via.relation === 'changed');
  spread([imports, importers], (file) => file.relation === 'added');
  return next;
}

/** From the changed file to this one. Empty when a file between them is not in the picture. */
export function pathFromChange(routes: Routes, path: string): string[] {
  const steps: string[] = [];
  for (let at = path, next = routes.get(at); next !== undefined; at = next, next = routes.get(at)) {
    steps.unshift(at);
    if (next === at) break;
  }
  return steps;
}

import type { Facts, ModuleFacts } from './facts.js';
import { qualify } from './names.js';
import { Layout, type Files, type Link, type Resolver } from './resolving/layout.js';
import { resolverFor } from './resolving/resolver.js';

/** The links to one file, by the file that has them. */
type Importers = ReadonlyMap<string, readonly Link[]>;

const NONE: Importers = new Map();

/** Which file imports which at one commit. It never changes, so reviews can share it. */
export class ImportGraph {
  private constructor(
    readonly layout: Layout,
    readonly resolve: Resolver,
    private readonly links: ReadonlyMap<string, readonly Link[]>,
    private readonly importers: ReadonlyMap<string, Importers>,
  ) {}

  /** Where imports resolve as they did in an `earlier` graph, only the files that differ are linked again. */
  static of(files: Files, former: Files = new Map(), earlier?: ImportGraph): ImportGraph {
    const layout = new Layout(files, former);
    const kept = earlier && resolvesAlike(earlier.layout, layout) ? earlier : undefined;
    const resolve = kept?.resolve ?? resolverFor(layout);
    const links = new Map(kept?.links);
    const importers = new Map(kept?.importers);
    const copies = new Map<string, Map<string, readonly Link[]>>();
    const importersOf = (to: string): Map<string, readonly Link[]> => {
      const copy = copies.get(to) ?? new Map(importers.get(to));
      copies.set(to, copy);
      return copy;
    };

    for (const [path, facts] of files) {
      if (kept ? kept.layout.files.get(path) === facts : facts?.is !== 'module') continue;
      for (const { to } of links.get(path) ?? []) importersOf(to).delete(path);
      const own = facts?.is === 'module' ? resolve(path, facts) : [];
      links.set(path, own);
      for (const [to, some] of Map.groupBy(own, (link) => link.to)) importersOf(to).set(path, some);
    }
    for (const [to, copy] of copies) importers.set(to, copy);
    return new ImportGraph(layout, resolve, links, importers);
  }

  module(path: string): ModuleFacts | undefined {
    const facts = this.layout.files.get(path);
    return facts?.is === 'module' ? facts : undefined;
  }

  linksOf(path: string): readonly Link[] {
    return this.links.get(path) ?? [];
  }

  importersOf(path: string): Importers {
    return this.importers.get(path) ?? NONE;
  }
}

function resolvesAlike(one: Layout, other: Layout): boolean {
  if (one.files.size !== other.files.size || lossesOf(one) !== lossesOf(other)) return false;
  for (const [path, facts] of other.files) {
    const before = one.files.get(path);
    if (!one.files.has(path) || (before !== facts && offerOf(before) !== offerOf(facts))) return false;
  }
  return true;
}

/** All that a file's content can do to the way that other files' imports resolve. */
function offerOf(facts: Facts | undefined): string {
  if (facts?.is !== 'module') return JSON.stringify(facts ?? null);
  const declared = facts.parts.flatMap(({ names, scope }) =>
    scope === undefined ? [] : [scope, ...names.map((name) => qualify(scope, name))],
  );
  const shared = facts.imports.filter(({ everywhere }) => everywhere).map(({ from, as }) => `${from}=${as}`);
  return [...new Set(declared), ...shared].sort().join(' ');
}

function lossesOf({ files, former }: Layout): string {
  const lost = [...former].filter(
    ([path, facts]) => !files.has(path) || offerOf(facts) !== offerOf(files.get(path)),
  );
  return JSON.stringify(lost.map(([path, facts]) => [path, offerOf(facts)]));
}

import type { Facts, ModuleFacts } from './facts.js';
import { qualify } from './names.js';
import { Layout, type Files, type Link, type Resolver } from './resolving/layout.js';
import { resolverFor } from './resolving/resolver.js';

/** The links to one file, by the file that has them. */
type Importers = ReadonlyMap<string, readonly Link[]>;

type Commit = Pick<Layout, 'files' | 'former'>;

/** Resolvers go through all such files, so one can matter though no import has looked for it. */
const COUNTS_UNSOUGHT = /(^|\/)(__init__\.py|pyproject\.toml|setup\.(py|cfg))$|\.go$/;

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
    const differing = earlier ? differingPaths(earlier.layout.files, files) : [];
    const kept = earlier && resolvesAlike(earlier.layout, { files, former }, differing) ? earlier : undefined;
    const layout = new Layout(files, former, kept?.layout.sought);
    const hasSamePaths = differing.every((path) => kept?.layout.files.has(path) === files.has(path));
    const resolve = kept && hasSamePaths ? kept.resolve : resolverFor(layout);
    const links = new Map(kept?.links);
    const importers = new Map(kept?.importers);
    const copies = new Map<string, Map<string, readonly Link[]>>();
    const importersOf = (to: string): Map<string, readonly Link[]> => {
      const copy = copies.get(to) ?? new Map(importers.get(to));
      copies.set(to, copy);
      return copy;
    };

    for (const path of kept ? differing : files.keys()) {
      const facts = files.get(path);
      for (const { to } of links.get(path) ?? []) importersOf(to).delete(path);
      const own = facts?.is === 'module' ? resolve(path, facts) : [];
      if (own.length > 0) links.set(path, own);
      else links.delete(path);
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

function differingPaths(one: Files, other: Files): string[] {
  const paths: string[] = [];
  let shared = 0;
  for (const [path, facts] of other) {
    const before = one.get(path);
    const isShared = before !== undefined || one.has(path);
    if (isShared) shared++;
    if (!isShared || before !== facts) paths.push(path);
  }
  return shared === one.size ? paths : [...paths, ...one.keys().filter((path) => !other.has(path))];
}

function resolvesAlike(one: Layout, other: Commit, differing: readonly string[]): boolean {
  return (
    lossesOf(one) === lossesOf(other) &&
    differing.every((path) => {
      const [before, after] = [one.files.get(path), other.files.get(path)];
      if (one.files.has(path) && other.files.has(path)) return offerOf(before) === offerOf(after);
      const facts = before ?? after;
      const offers = facts !== undefined && offerOf(facts) !== '';
      return !offers && !one.sought.has(path) && !COUNTS_UNSOUGHT.test(path);
    })
  );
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

function lossesOf({ files, former }: Commit): string {
  const lost = [...former].filter(
    ([path, facts]) => !files.has(path) || offerOf(facts) !== offerOf(files.get(path)),
  );
  return JSON.stringify(lost.map(([path, facts]) => [path, offerOf(facts)]));
}

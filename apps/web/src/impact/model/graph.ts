import type { Impact, ImpactNode } from '@precedent/contracts';

/** A file that somebody added by expanding another was not traced, so it is red by its history or `unrated`. */
export type Risk = ImpactNode['risk'] | 'unrated';

export const RISKS: readonly Risk[] = ['red', 'amber', 'green', 'unrated'];

export interface GraphFile {
  path: string;
  risk: Risk;
  reasons: readonly string[];
  flags: number;
  relation: ImpactNode['relation'] | 'added';
  /** 0 for the change, negative for what it imports, and positive for what depends on it. */
  column: number;
}

export interface Graph {
  files: ReadonlyMap<string, GraphFile>;
  /** In the review's order, which starts with the import by which the change reaches the file. */
  imports: ReadonlyMap<string, ReadonlySet<string>>;
  importers: ReadonlyMap<string, ReadonlySet<string>>;
}

type Neighbour = Pick<ImpactNode, 'path' | 'risk' | 'reasons'>;

export interface Expansion {
  path: string;
  imports: readonly Neighbour[];
  importers: readonly Neighbour[];
}

/** The review's impact, and around it the neighbours of the files that were expanded, in that order. */
export function graphOf(impact: Impact, expansions: readonly Expansion[] = []): Graph {
  const files = new Map<string, GraphFile>();
  const imports = new Map<string, Set<string>>();
  const importers = new Map<string, Set<string>>();
  const link = (from: string, to: string): void => {
    if (from === to || !files.has(from) || !files.has(to)) return;
    imports.set(from, (imports.get(from) ?? new Set<string>()).add(to));
    importers.set(to, (importers.get(to) ?? new Set<string>()).add(from));
  };
  const add = ({ path, risk, reasons }: Neighbour, column: number): void => {
    if (files.has(path)) return;
    files.set(path, {
      path,
      risk: risk === 'red' ? risk : 'unrated',
      reasons,
      flags: 0,
      relation: 'added',
      column,
    });
  };

  for (const { distance, ...node } of impact.nodes)
    files.set(node.path, { ...node, column: node.relation === 'dependency' ? -distance : distance });
  for (const { from, to } of impact.edges) link(from, to);
  for (const expansion of expansions) {
    const centre = files.get(expansion.path);
    if (!centre) continue;
    for (const file of expansion.imports) {
      add(file, centre.column - 1);
      link(centre.path, file.path);
    }
    for (const file of expansion.importers) {
      add(file, centre.column + 1);
      link(file.path, centre.path);
    }
  }
  return { files, imports, importers };
}

export function isAtRisk({ risk }: { risk: Risk }): boolean {
  return risk === 'red' || risk === 'amber';
}

export function countRisks(files: Iterable<GraphFile>): Record<Risk, number> {
  const counts = { red: 0, amber: 0, green: 0, unrated: 0 };
  for (const { risk } of files) counts[risk] += 1;
  return counts;
}

/** The riskiest first, then the nearest. */
export function byConcern(one: GraphFile, other: GraphFile): number {
  return (
    RISKS.indexOf(one.risk) - RISKS.indexOf(other.risk) ||
    Math.abs(one.column) - Math.abs(other.column) ||
    (one.path < other.path ? -1 : 1)
  );
}

/** The files whose path holds every word, in any case. Undefined when nothing is searched for. */
export function search(graph: Graph, text: string): ReadonlySet<string> | undefined {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return undefined;
  return new Set(
    [...graph.files.keys()].filter((path) => words.every((word) => path.toLowerCase().includes(word))),
  );
}

import type { FileEntry } from '@precedent/contracts';
import { isDocument } from '../history/paths.js';
import type { ImportGraph } from '../imports/import-graph.js';
import { offeredBy, touchedBy, type Touched } from './changed-symbols.js';
import { spread, type Affected } from './spread.js';

/** How far a change reaches. */
export interface Trace {
  readonly graph: ImportGraph;
  readonly entries: ReadonlyMap<string, FileEntry>;
  /** From a renamed file's old path to its new one. */
  readonly renames: ReadonlyMap<string, string>;
  readonly touched: ReadonlyMap<string, Touched>;
  readonly affected: ReadonlyMap<string, Affected>;
  /** The changed files and all that is downstream, by the fewest imports that lead to a changed file. */
  readonly distances: ReadonlyMap<string, number>;
}

export function renamesIn(files: readonly FileEntry[]): Map<string, string> {
  return new Map(
    files.flatMap(({ change, oldPath, path }) =>
      change === 'renamed' && oldPath ? [[oldPath, path] as const] : [],
    ),
  );
}

export function trace(graph: ImportGraph, files: readonly FileEntry[]): Trace {
  const renames = renamesIn(files);
  const touched = new Map(files.map((entry) => [entry.path, touchedBy(graph, entry, renames)]));
  // Whoever still imports the old path has lost all that it offered.
  for (const oldPath of renames.keys().filter((path) => !graph.layout.files.has(path))) {
    const facts = graph.layout.former.get(oldPath);
    const outer = facts?.is === 'module' ? offeredBy(graph, oldPath, facts) : [''];
    touched.set(oldPath, { inner: [], outer, isCode: true });
  }

  const distances = new Map(touched.keys().map((path) => [path, 0]));
  for (const [path, distance] of distances) {
    for (const importer of graph.importersOf(path).keys()) {
      if (!distances.has(importer)) distances.set(importer, distance + 1);
    }
  }
  const entries = new Map(files.map((entry) => [entry.path, entry]));
  return { graph, entries, renames, touched, affected: spread(graph, touched), distances };
}

/** A renamed file goes by its new path. */
export function shownAs({ graph, renames }: Trace, path: string): string {
  return graph.layout.files.has(path) ? path : (renames.get(path) ?? path);
}

/** A changed document can break nothing, unless code imports it, under this name or its old one. */
export function isInert({ graph, entries }: Trace, path: string): boolean {
  const entry = entries.get(path);
  return (
    entry !== undefined &&
    [path, entry.oldPath ?? path].every((each) => isDocument(each) && graph.importersOf(each).size === 0)
  );
}

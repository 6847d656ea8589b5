import { digest } from '@precedent/contracts';
import { buildImpact } from '../../src/impact/build-impact.js';
import { withReasons } from '../../src/impact/fragile.js';
import { trace } from '../../src/impact/trace.js';
import { ImportGraph } from '../../src/imports/import-graph.js';
import { formatOf, readFacts } from '../../src/imports/reading/read-facts.js';

type Texts = Record<string, string | null>;

export async function factsOf(texts: Texts) {
  const files = new Map();
  for (const [path, text] of Object.entries(texts)) {
    const format = formatOf(path);
    if (text !== null) files.set(path, format && (await readFacts(format, text, digest([text]))));
  }
  return files;
}

export function edgesIn(graph: ImportGraph) {
  const paths = [...graph.layout.files.keys()];
  return [...new Set(paths.flatMap((from) => graph.linksOf(from).map(({ to }) => `${from} > ${to}`)))].sort();
}

/** `null` deletes a file. `renames` go from the new path to the old. */
export async function traceOf(base: Texts, edits: Texts, renames: Record<string, string> = {}) {
  const moved = Object.values(renames);
  const head = { ...base, ...Object.fromEntries(moved.map((path) => [path, null])), ...edits };
  const former = Object.entries(base).filter(([path]) => path in edits || moved.includes(path));
  const entries = Object.entries(edits).map(([path, text]) => ({
    path,
    oldPath: renames[path],
    change: renames[path] ? 'renamed' : text === null ? 'deleted' : path in base ? 'modified' : 'added',
    additions: 1,
    deletions: 1,
  }));
  return trace(ImportGraph.of(await factsOf(head), await factsOf(Object.fromEntries(former))), entries);
}

export async function impactOf(base: Texts, edits: Texts, renames = {}, fragile = {}) {
  const impact = withReasons(
    buildImpact(await traceOf(base, edits, renames), new Set(Object.keys(fragile))),
    new Map(Object.entries(fragile)),
  );
  const dependents = impact.nodes.filter(({ relation }) => relation === 'dependent');
  return {
    ...impact,
    amber: dependents.flatMap(({ path, risk }) => (risk === 'amber' ? path : [])).sort(),
    node: (path: string) => impact.nodes.find((node) => node.path === path),
  };
}

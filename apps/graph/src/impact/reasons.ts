import type { FileEntry } from '@precedent/contracts';
import { ON_LOAD } from './changed-symbols.js';
import { shownAs, type Trace } from './trace.js';

const MAX_NAMES = 5;
const MAX_SOURCES = 3;
const NAME_CHARACTERS = 80;

export function whyChanged(
  { graph, touched, affected }: Trace,
  { path, oldPath, change }: FileEntry,
): string[] {
  if (change === 'deleted') return ['Deleted.'];
  if (change === 'added' || change === 'copied') return ['Added.'];
  const moved = change === 'renamed' ? [`Renamed from ${oldPath ?? path}.`] : [];
  if (!graph.module(path))
    return change === 'renamed' ? moved : ['Changed. It is not parsed, so all of it counts.'];
  const names = listed([...(affected.get(path)?.outer ?? [])]);
  if (names !== '') return [...moved, `Changes ${names}.`];
  if (touched.get(path)?.isCode) return [...moved, 'Changed, but in no name that it exports.'];
  return change === 'renamed' ? moved : ['Only comments or layout changed.'];
}

/** One sentence for each file that the change comes through, with the line of its import. */
export function whyAffected(trace: Trace, path: string): string[] {
  // In a cycle, a file's own change comes back to it, which explains nothing.
  const causes = (trace.affected.get(path)?.causes ?? []).filter(
    ({ link }) => !trace.touched.get(path)?.isCode || trace.affected.get(link.to)?.origin !== path,
  );
  const bySource = Map.groupBy(causes, ({ link }) => link.to);
  return [...bySource].slice(0, MAX_SOURCES).map(([source, some]) => {
    const { line, role } = some[0]?.link ?? {};
    const place = line === undefined ? source : `${source} (line ${line})`;
    const names = listed(some.map(({ name }) => name));
    const verb = role === 'passes' ? 'Re-exports' : 'Uses';
    const use = names === '' ? `Imports ${place}` : `${verb} ${names} from ${place}`;
    if (!trace.graph.layout.files.has(source)) {
      const now = trace.renames.get(source);
      return `${use}, which ${now === undefined ? 'is deleted' : `is renamed to ${now}`}.`;
    }
    if (trace.entries.has(source)) return `${use}.`;
    return `${use}, which the change to ${shownAs(trace, trace.affected.get(source)?.origin ?? source)} reaches.`;
  });
}

function listed(names: readonly string[]): string {
  const distinct = [...new Set(names)].filter((name) => name !== '' && name !== ON_LOAD);
  const shown = distinct
    .slice(0, MAX_NAMES)
    .map((name) => `\`${name.slice(0, NAME_CHARACTERS).toWellFormed()}\``);
  return shown.join(', ') + (distinct.length > MAX_NAMES ? ` and ${distinct.length - MAX_NAMES} more` : '');
}

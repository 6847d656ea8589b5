import { diffArrays } from 'diff';
import { fingerprint, outline, splitIntoUnits } from '../../src/index.js';
import { changedFile, numbered } from '../changed-file.js';

const linesOf = (text: string) => (text ? text.replace(/\n$/, '').split('\n') : []);

/** The clusters of a change, given as each file's text before and after. */
export async function clustersOf(files: Record<string, [string, string]>, whole = true) {
  const diffs = Object.entries(files).map(async ([path, [before, after]]) => {
    const marked = diffArrays(linesOf(before), linesOf(after)).flatMap(({ added, removed, value }) =>
      value.map((line) => (added ? '+' : removed ? '-' : ' ') + line),
    );
    const file = changedFile(path, marked);
    if (!whole) file.lines = undefined;
    const units = splitIntoUnits(file, await outline(path, linesOf(after)));
    return { path, whole, units, rows: whole ? numbered(marked) : file.hunks.flatMap(({ lines }) => lines) };
  });
  return fingerprint(await Promise.all(diffs));
}

export function keysOf(clusters): string[] {
  return clusters
    .flatMap(({ edits }) => edits)
    .flatMap(({ fingerprint, context, isLayoutOnly }) => (isLayoutOnly ? [] : `${fingerprint} ${context}`));
}

/** Whether the later change would be served from the earlier one's entries, with no model. */
export function hits(earlier, later): boolean {
  const known = new Set(keysOf(earlier));
  return keysOf(later).every((key) => known.has(key));
}

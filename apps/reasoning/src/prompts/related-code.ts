import type { DiffLine } from '@precedent/contracts';
import { OMITTED_LINE } from '@precedent/diff';
import type { Fingerprinted, PlacedEdit, Related } from '@precedent/source';
import type { Bundle } from '../bundles/bundle.js';
import { tokensIn } from '../bundles/passages.js';
import type { ReviewFile } from '../change/source-file.js';
import { fence, showRows } from './untrusted.js';

/** Of the limit of one call, the most that goes to code which the change neither edits nor names itself. */
const INDIRECT_SHARE = 0.04;
/** What a file's fence costs, besides its path. */
const FENCE_TOKENS = 20;

/** By path, unchanged rows in the file's order. */
export type RelatedRows = ReadonlyMap<string, readonly DiffLine[]>;

/**
 * The definitions that a bundle's edits use or are used by, and that it does not show already. A model cannot see
 * that a caller is wrong without them. They take what the bundle leaves of `maxTokens`.
 */
export function relatedRows(
  fingerprinted: readonly Fingerprinted<ReviewFile>[],
  bundle: Bundle,
  maxTokens: number,
): RelatedRows {
  const shown = new Set(
    bundle.flatMap(({ file, rows }) =>
      rows.flatMap((row) => (row.kind === 'removed' ? [] : `${row.newLine} ${file.path}`)),
    ),
  );
  const rank = ({ steps, isEdited }: Related): number => (isEdited ? 0 : steps);
  const ranked = editsIn(fingerprinted, bundle)
    .flatMap(({ related }) => related)
    .sort((a, b) => rank(a) - rank(b) || a.steps - b.steps || a.lines.length - b.lines.length);

  const chosen = new Map<string, Extract<DiffLine, { kind: 'context' }>[]>();
  const tried = new Set<Related['lines']>();
  let room = maxTokens - bundle.reduce((sum, { tokens }) => sum + tokens, 0);
  for (const related of ranked) {
    const { path, lines } = related;
    if (tried.has(lines)) continue;
    tried.add(lines);
    if (rank(related) > 1) room = Math.min(room, maxTokens * INDIRECT_SHARE);
    const rows = lines
      .filter(({ line, text }) => text !== OMITTED_LINE && !shown.has(`${line} ${path}`))
      .map(({ line, text }) => ({ kind: 'context' as const, text, oldLine: line, newLine: line }));
    const tokens = tokensIn(rows) + (chosen.has(path) ? 0 : FENCE_TOKENS + path.length / 3);
    if (rows.length === 0 || tokens > room) continue;
    room -= tokens;
    for (const { newLine } of rows) shown.add(`${newLine} ${path}`);
    chosen.set(path, [...(chosen.get(path) ?? []), ...rows]);
  }
  for (const rows of chosen.values()) rows.sort((a, b) => a.newLine - b.newLine);
  return chosen;
}

export function showRelated(related: RelatedRows): string[] {
  return [...related].map(([path, rows]) => fence({ definedIn: path }, showRows(rows)));
}

function editsIn(fingerprinted: readonly Fingerprinted<ReviewFile>[], bundle: Bundle): PlacedEdit[] {
  return bundle.flatMap(({ file, rows }) => {
    const removed = new Set(rows.flatMap((row) => (row.kind === 'removed' ? row.oldLine : [])));
    const added = new Set(rows.flatMap((row) => (row.kind === 'added' ? row.newLine : [])));
    return fingerprinted
      .filter((group) => group.file.path === file.path)
      .flatMap(({ edits }) => edits)
      .filter(({ lines }) => !lines.old.isDisjointFrom(removed) || !lines.new.isDisjointFrom(added));
  });
}

import type { ChangedFile, DiffLine, Side } from '@precedent/contracts';
import { type Definition, enclosing } from '../outline/definition.js';
import { type Claim, claimRows, MAX_LINES } from './claims.js';
import { type Layout, layOut, type Span, stretches } from './layout.js';

/** A part of a change that is read as one. No two units of a file share a line. */
export interface Unit {
  path: string;
  kind: Definition['kind'] | 'hunk';
  /** A hunk has one when it lies in a definition that is too long to show whole. */
  symbol?: string;
  /** The side that the range is numbered on: `old` only when none of the unit's lines is left at head. */
  side: Side;
  startLine: number;
  endLine: number;
  /** Every line of the range, with the removed lines in place. */
  lines: DiffLine[];
}

/**
 * Puts each changed line in exactly one unit: its function or class, else its hunk. When a definition and
 * one inside it both changed, the outer is the unit. A file whose text at head is not known has only hunks.
 */
export function splitIntoUnits(file: ChangedFile, definitions: readonly Definition[]): Unit[] {
  const head = { lines: file.lines ?? [], definitions: file.lines ? definitions : [] };
  const layout = layOut(file);
  const claims = claimRows(layout.rows, head);

  return [...claims, ...unclaimed(layout, claims)]
    .sort((one, other) => one.start - other.start)
    .flatMap(({ start, end, definition }) => {
      const lines = layout.rows.slice(start, end);
      if (lines.every(({ kind }) => kind === 'context')) return [];
      const symbol = (definition ?? definitionAround(lines, head.definitions))?.symbol;
      return {
        path: file.path,
        kind: definition?.kind ?? 'hunk',
        ...(symbol !== undefined && { symbol }),
        ...rangeOf(lines),
        lines,
      };
    });
}

/** What the definitions leave of each hunk. */
function unclaimed({ rows, hunks }: Layout, claims: readonly Claim[]): Claim[] {
  const claimed = new Uint8Array(rows.length);
  for (const { start, end } of claims) claimed.fill(1, start, end);
  return hunks
    .flatMap((hunk) => stretches(hunk, (row) => !claimed[row]))
    .flatMap(cutEvenly)
    .map((span) => ({ ...span, definition: undefined }));
}

/** A new file of prose is one hunk, however long, and must still fit in a prompt. */
function cutEvenly({ start, end }: Span): Span[] {
  const count = Math.ceil((end - start) / MAX_LINES.function);
  const edge = (part: number): number => start + Math.round(((end - start) * part) / count);
  return Array.from({ length: count }, (_, part) => ({ start: edge(part), end: edge(part + 1) }));
}

function definitionAround(
  lines: readonly DiffLine[],
  definitions: readonly Definition[],
): Definition | undefined {
  const added = lines.filter(({ kind, text }) => kind === 'added' && text.trim() !== '');
  const { side, startLine, endLine } = rangeOf(added.length > 0 ? added : lines);
  return side === 'new' ? enclosing(definitions, startLine, endLine) : undefined;
}

function rangeOf(lines: readonly DiffLine[]): Pick<Unit, 'side' | 'startLine' | 'endLine'> {
  const atHead = lines.flatMap((line) => (line.kind === 'removed' ? [] : [line.newLine]));
  const side = atHead.length > 0 ? 'new' : 'old';
  const numbers =
    side === 'new' ? atHead : lines.flatMap((line) => (line.kind === 'added' ? [] : [line.oldLine]));
  return { side, startLine: numbers[0] ?? 0, endLine: numbers.at(-1) ?? 0 };
}

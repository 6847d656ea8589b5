import type { DiffLine } from '@precedent/contracts';
import { isNotebook, OMITTED_LINE } from '@precedent/diff';
import { rowKey, type ReviewFile } from '../change/source-file.js';
import { estimateTokens } from '../model/model.js';

/** The top of a file says what it imports. */
const HEAD_ROWS = 30;
const MARGIN_ROWS = 10;
const GUTTER_TOKENS = 3;
/** How much of a long line is shown where the change does not touch it. */
const CONTEXT_LENGTH = 2000;

/** The rows of one file that one prompt shows. */
export interface Passage {
  readonly file: ReviewFile;
  readonly rows: readonly DiffLine[];
  readonly tokens: number;
}

/** Shows a file whole where that is cheap. Otherwise it shows the changed units, in as many passages as they need. */
export function passagesOf(file: ReviewFile, maxTokens: number): Passage[] {
  const all = isNotebook(file.path) ? file.rows.filter(({ text }) => text !== OMITTED_LINE) : file.rows;
  const wanted = tokensIn(all) <= maxTokens / 3 ? all : aroundUnits(file, all);
  const rows = wanted.flatMap((row) => fitted(row, maxTokens));
  const unitStarts = new Set(file.units.flatMap((unit) => unit.lines.slice(0, 1).map(rowKey)));
  return split(rows, maxTokens, (row) => unitStarts.has(rowKey(row)))
    .filter((part) => part.some((row) => row.kind !== 'context'))
    .map((part) => ({ file, rows: part, tokens: tokensIn(part) }));
}

function aroundUnits(file: ReviewFile, rows: readonly DiffLine[]): DiffLine[] {
  const inUnits = new Set(file.units.flatMap((unit) => unit.lines.map(rowKey)));
  const shown = new Uint8Array(rows.length).fill(1, 0, HEAD_ROWS);
  rows.forEach((row, index) => {
    if (row.kind === 'context' && !inUnits.has(rowKey(row))) return;
    shown.fill(1, Math.max(0, index - MARGIN_ROWS), index + MARGIN_ROWS + 1);
  });
  return rows.filter((_, index) => shown[index]);
}

/** A changed line that no passage could hold is shown in pieces, each under the line's number. */
function fitted(row: DiffLine, maxTokens: number): DiffLine[] {
  const { kind, text } = row;
  const isLong = tokensIn([row]) > maxTokens || (kind === 'context' && text.length > CONTEXT_LENGTH);
  if (!isLong) return [row];
  // No character is estimated at more than one token.
  const length = Math.min(Math.ceil(maxTokens / 2), kind === 'context' ? CONTEXT_LENGTH : Infinity);
  const count = kind === 'context' ? 1 : Math.ceil(text.length / length);
  return Array.from({ length: count }, (_, at) => {
    const [start, end] = [at * length, (at + 1) * length];
    const piece = text.slice(start, end).toWellFormed();
    return { ...row, text: `${start > 0 ? '…' : ''}${piece}${end < text.length ? '…' : ''}` };
  });
}

/** Cuts at the last good place that fits, and inside a unit only when the unit alone is too long. */
function split(
  rows: readonly DiffLine[],
  maxTokens: number,
  isGoodCut: (row: DiffLine) => boolean,
): DiffLine[][] {
  const parts: DiffLine[][] = [];
  let part: DiffLine[] = [];
  let tokens = 0;
  for (const row of rows) {
    if (part.length > 0 && tokens + tokensIn([row]) > maxTokens) {
      const cut = isGoodCut(row) ? -1 : part.findLastIndex(isGoodCut);
      const rest = cut > 0 && tokensIn([...part.slice(cut), row]) <= maxTokens ? part.splice(cut) : [];
      parts.push(part);
      part = rest;
      tokens = tokensIn(rest);
    }
    part.push(row);
    tokens += tokensIn([row]);
  }
  return [...parts, part];
}

export function tokensIn(rows: readonly DiffLine[]): number {
  return rows.reduce((total, row) => total + estimateTokens(row.text) + GUTTER_TOKENS, 0);
}

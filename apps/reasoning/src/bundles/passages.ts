import type { DiffLine } from '@precedent/contracts';
import { rowKey, type ReviewFile } from '../change/source-file.js';
import { estimateTokens } from '../model/model.js';

/** The top of a file says what it imports. */
const HEAD_ROWS = 30;
const MARGIN_ROWS = 10;
const GUTTER_TOKENS = 3;

/** The rows of one file that one prompt shows. */
export interface Passage {
  readonly file: ReviewFile;
  readonly rows: readonly DiffLine[];
  readonly tokens: number;
}

/** Shows a file whole where that is cheap. Otherwise it shows the changed units, in as many passages as they need. */
export function passagesOf(file: ReviewFile, maxTokens: number): Passage[] {
  const rows = tokensIn(file.rows) <= maxTokens / 3 ? file.rows : aroundUnits(file);
  const unitStarts = new Set(file.units.flatMap((unit) => unit.lines.slice(0, 1).map(rowKey)));
  return split(rows, maxTokens, (row) => unitStarts.has(rowKey(row)))
    .filter((part) => part.some((row) => row.kind !== 'context'))
    .map((part) => ({ file, rows: part, tokens: tokensIn(part) }));
}

function aroundUnits(file: ReviewFile): DiffLine[] {
  const inUnits = new Set(file.units.flatMap((unit) => unit.lines.map(rowKey)));
  const shown = new Uint8Array(file.rows.length).fill(1, 0, HEAD_ROWS);
  file.rows.forEach((row, index) => {
    if (row.kind === 'context' && !inUnits.has(rowKey(row))) return;
    shown.fill(1, Math.max(0, index - MARGIN_ROWS), index + MARGIN_ROWS + 1);
  });
  return file.rows.filter((_, index) => shown[index]);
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
      const rest = cut > 0 ? part.splice(cut) : [];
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

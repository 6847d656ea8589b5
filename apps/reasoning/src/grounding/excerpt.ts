import type { DiffLine, Finding, Side } from '@precedent/contracts';
import { linesOn } from '../change/source-file.js';

const MARGIN = 2;
const LINE_CHARS = 1000;

export function excerptOf(
  rows: readonly DiffLine[],
  side: Side,
  line: number,
  endLine: number,
): Finding['excerpt'] {
  return linesOn(side, rows)
    .filter((row) => row.line >= line - MARGIN && row.line <= endLine + MARGIN)
    .map((row) =>
      row.text.length > LINE_CHARS
        ? { ...row, text: `${row.text.slice(0, LINE_CHARS).toWellFormed()}…` }
        : row,
    );
}

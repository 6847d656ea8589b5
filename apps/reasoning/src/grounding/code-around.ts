import type { FindingFacts } from '@precedent/contracts';
import type { Definition } from '@precedent/source';
import { linesOn, type SourceFile } from '../change/source-file.js';
import type { Location } from './locate-quote.js';

/** More above than below, since a guard comes before the line that it protects. */
const LINES = { above: 25, below: 10 };
const LINE_CHARS = 200;

/** The code on either side of a finding, within its function if it is in one. */
export function codeAround(
  file: SourceFile,
  { side, line, endLine }: Location,
  within: Definition | undefined,
): FindingFacts['around'] {
  // Definitions are numbered at head, and so say nothing of removed lines.
  const { startLine: first = 1, endLine: last = Infinity } = (side === 'new' ? within : undefined) ?? {};
  const lines = linesOn(side, file.rows);
  const textOf = (from: number, to: number): string =>
    lines
      .filter((row) => row.line >= Math.max(from, first) && row.line <= Math.min(to, last))
      .map(({ text }) => text.slice(0, LINE_CHARS).toWellFormed())
      .join('\n');
  return { above: textOf(line - LINES.above, line - 1), below: textOf(endLine + 1, endLine + LINES.below) };
}

import type { Hunk, Side } from '@precedent/contracts';

export interface NumberedLine {
  line: number;
  text: string;
}

export function numberLines(lines: readonly string[]): NumberedLine[] {
  return lines.map((text, index) => ({ line: index + 1, text }));
}

/** The hunk that shows all of `line` to `endLine` on that side, context included. */
export function hunkAt(hunks: readonly Hunk[], side: Side, line: number, endLine = line): Hunk | undefined {
  if (endLine < line) return undefined;
  return hunks.find((hunk) => {
    const [start, count] = side === 'new' ? [hunk.newStart, hunk.newCount] : [hunk.oldStart, hunk.oldCount];
    return start <= line && endLine < start + count;
  });
}

/** What a hunk shows of the file before or after the change. */
export function linesOn(hunk: Hunk, side: Side): NumberedLine[] {
  return side === 'new'
    ? hunk.lines
        .filter((line) => line.kind !== 'removed')
        .map(({ newLine, text }) => ({ line: newLine, text }))
    : hunk.lines
        .filter((line) => line.kind !== 'added')
        .map(({ oldLine, text }) => ({ line: oldLine, text }));
}

/** How many lines precede a side of a hunk. An empty side is numbered by the line before it. */
export function linesBefore(start: number, count: number): number {
  return count === 0 ? start : start - 1;
}

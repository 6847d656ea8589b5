import type { ChangedFile, DiffLine } from '@precedent/contracts';

/** The rows from `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** All that is known of a changed file, as one long diff. */
export interface Layout {
  rows: DiffLine[];
  hunks: Span[];
}

/** Fills the gaps between the hunks with context from the file at head, where that is known. */
export function layOut({ hunks, lines = [] }: ChangedFile): Layout {
  const layout: Layout = { rows: [], hunks: [] };
  let oldLine = 1;
  let newLine = 1;
  const fillUpTo = (line: number): void => {
    for (const text of lines.slice(newLine - 1, line - 1)) {
      layout.rows.push({ kind: 'context', text, oldLine: oldLine++, newLine: newLine++ });
    }
  };

  for (const hunk of hunks) {
    fillUpTo(firstLine(hunk.newStart, hunk.newCount));
    const start = layout.rows.length;
    for (const row of hunk.lines) layout.rows.push(row);
    layout.hunks.push({ start, end: layout.rows.length });
    oldLine = firstLine(hunk.oldStart, hunk.oldCount) + hunk.oldCount;
    newLine = firstLine(hunk.newStart, hunk.newCount) + hunk.newCount;
  }
  fillUpTo(lines.length + 1);
  return layout;
}

/** An empty side of a hunk is numbered by the line before it. */
function firstLine(start: number, count: number): number {
  return count === 0 ? start + 1 : start;
}

/** The longest stretches within a span whose rows all pass the test. */
export function stretches(within: Span, passes: (row: number) => boolean): Span[] {
  const found: Span[] = [];
  for (let row = within.start; row < within.end; row++) {
    if (!passes(row)) continue;
    const last = found.at(-1);
    if (last?.end === row) last.end++;
    else found.push({ start: row, end: row + 1 });
  }
  return found;
}

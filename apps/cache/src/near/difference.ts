import type { Difference, DiffLine, LongEdit } from '@precedent/contracts';
import { diffArrays } from 'diff';

/** Past this share of its lines, an edit is reviewed in full. */
const MAX_SHARE = 0.25;
const MARGIN_ROWS = 3;
const SIGNATURE_ROWS = 3;
const COMMENT = /^\s*(\/?\*|\/\/|#)/;

/** Undefined when too many lines differ for a near match. */
export function differenceOf(
  earlier: readonly DiffLine[],
  { rows, declares }: LongEdit,
): Difference | undefined {
  const runs = diffArrays(earlier.map(spelled), rows.map(spelled), {
    maxEditLength: Math.floor(rows.length * MAX_SHARE),
  });
  if (!runs) return undefined;

  const signatureAt = Math.max(
    0,
    rows.findIndex(({ text }) => text.includes(declares) && !COMMENT.test(text)),
  );
  const isShown = new Uint8Array(rows.length).fill(1, signatureAt, signatureAt + SIGNATURE_ROWS);
  const gone: Difference['gone'] = [];
  const rowNow = new Map<DiffLine, DiffLine>();
  let [was, is] = [0, 0];
  for (const { added, removed, count } of runs) {
    const before = earlier.slice(was, added ? was : was + count);
    const after = rows.slice(is, removed ? is : is + count);
    if (removed)
      gone.push({ rows: before, beforeLine: rows.slice(is).find((row) => row.kind !== 'removed')?.newLine });
    if (added || removed) isShown.fill(1, Math.max(0, is - MARGIN_ROWS), is + after.length + MARGIN_ROWS);
    else before.forEach((row, at) => rowNow.set(row, after[at] ?? row));
    was += before.length;
    is += after.length;
  }

  const reviewed = new Set(rowNow.values());
  const shown = rows.flatMap((row, at): DiffLine[] => {
    if (!isShown[at]) return [];
    return [row.kind === 'added' && reviewed.has(row) ? { ...row, kind: 'context', oldLine: 0 } : row];
  });
  return { shown, gone, lineNow: linesNow(rowNow) };
}

function linesNow(rowNow: ReadonlyMap<DiffLine, DiffLine>): Difference['lineNow'] {
  const lines: Difference['lineNow'] = { old: {}, new: {} };
  for (const [was, is] of rowNow) {
    if (was.kind !== 'added' && is.kind !== 'added') lines.old[was.oldLine] = is.oldLine;
    if (was.kind !== 'removed' && is.kind !== 'removed') lines.new[was.newLine] = is.newLine;
  }
  return lines;
}

function spelled({ kind, text }: DiffLine): string {
  return `${kind} ${text}`;
}

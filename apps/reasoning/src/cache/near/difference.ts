import type { DiffLine } from '@precedent/contracts';
import { diffArrays } from 'diff';

/** Past this share of its lines, an edit is read afresh. */
const MAX_SHARE = 0.25;
const MARGIN_ROWS = 3;
const SIGNATURE_ROWS = 3;

/** How the lines of an edit differ from those that a model read before. */
export interface Difference {
  /** The differing rows as they are, and as context the signature and a few around each. */
  readonly shown: readonly DiffLine[];
  /** Runs of rows that are no longer there, each with the row that now follows its place. */
  readonly gone: readonly { readonly rows: readonly DiffLine[]; readonly before: DiffLine | undefined }[];
  /** The row that each unchanged earlier row now is. */
  readonly rowNow: ReadonlyMap<DiffLine, DiffLine>;
}

export function differenceOf(
  earlier: readonly DiffLine[],
  rows: readonly DiffLine[],
  signatureAt = 0,
): Difference | undefined {
  const runs = diffArrays(earlier.map(spelled), rows.map(spelled), {
    maxEditLength: Math.floor(rows.length * MAX_SHARE),
  });
  if (!runs) return undefined;

  const isShown = new Uint8Array(rows.length).fill(1, signatureAt, signatureAt + SIGNATURE_ROWS);
  const gone: Difference['gone'][number][] = [];
  const rowNow = new Map<DiffLine, DiffLine>();
  let [was, is] = [0, 0];
  for (const { added, removed, count } of runs) {
    const before = earlier.slice(was, added ? was : was + count);
    const after = rows.slice(is, removed ? is : is + count);
    if (removed) gone.push({ rows: before, before: rows.slice(is).find(({ kind }) => kind !== 'removed') });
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
  return { shown, gone, rowNow };
}

function spelled({ kind, text }: DiffLine): string {
  return `${kind} ${text}`;
}

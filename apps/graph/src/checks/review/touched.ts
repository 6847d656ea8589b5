import type { ChangedFile, DiffLine } from '@precedent/contracts';
import type { Match } from '../matching/protocol.js';

/** Lines at head that stand together: a whole file or, in a bare patch, one hunk. */
export interface Passage {
  /** How many lines come before it. */
  readonly offset: number;
  readonly rows: readonly DiffLine[];
  readonly isWhole: boolean;
}

export function passagesOf({ hunks, lines }: ChangedFile): Passage[] {
  if (!lines) {
    return hunks.map(({ newStart, lines: rows }) => ({ offset: newStart - 1, rows, isWhole: false }));
  }
  const rows: DiffLine[] = [];
  let [oldLine, newLine] = [1, 1];
  const fillTo = (end: number): void => {
    while (newLine < end)
      rows.push({ kind: 'context', text: lines[newLine - 1] ?? '', oldLine: oldLine++, newLine: newLine++ });
  };
  for (const hunk of hunks) {
    fillTo(hunk.newStart + (hunk.newCount === 0 ? 1 : 0));
    for (const row of hunk.lines) rows.push(row);
    oldLine += hunk.oldCount;
    newLine += hunk.newCount;
  }
  fillTo(lines.length + 1);
  return [{ offset: 0, rows, isWhole: true }];
}

export interface Line {
  readonly text: string;
  readonly isAdded: boolean;
  /** Whether lines were removed just above it, with none put in their place. */
  readonly followsRemoval: boolean;
  /** Its number in the passage at base. */
  readonly before: number | undefined;
}

export function linesAtHead({ rows }: Passage): Line[] {
  let before = 0;
  return rows.flatMap(({ kind, text }, at) => {
    if (kind !== 'added') before++;
    if (kind === 'removed') return [];
    const isAdded = kind === 'added';
    return {
      text,
      isAdded,
      followsRemoval: !isAdded && rows[at - 1]?.kind === 'removed',
      before: isAdded ? undefined : before,
    };
  });
}

export function textAtBase({ rows }: Passage): string {
  return rows.flatMap(({ kind, text }) => (kind === 'added' ? [] : text)).join('\n');
}

/** The first line of a match that the change touched. Taking `timeout=5` out of a call touches that call. */
export function firstTouched(lines: readonly Line[], { line, endLine }: Match): number | undefined {
  const at = lines
    .slice(line - 1, endLine)
    .findIndex(({ isAdded, followsRemoval }, index) => isAdded || (followsRemoval && index > 0));
  return at < 0 ? undefined : line + at;
}

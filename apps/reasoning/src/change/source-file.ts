import type { Blame, ChangedFile, DiffLine, Hunk, Side } from '@precedent/contracts';
import { outline, splitIntoUnits, type Definition, type Unit } from '@precedent/source';

/** A file that findings can be grounded on. */
export interface SourceFile {
  readonly path: string;
  readonly oldPath?: string;
  readonly hunks: readonly Hunk[];
  /** The whole file with removed lines in place, or the hunks alone where a patch shows no more. */
  readonly rows: readonly DiffLine[];
  readonly definitions: readonly Definition[];
}

/** A changed file that is to be reviewed. */
export interface ReviewFile extends SourceFile {
  readonly change: ChangedFile['change'];
  /** False where a patch shows only part of the file. */
  readonly whole: boolean;
  readonly units: readonly Unit[];
  readonly blame: readonly Blame[];
}

export interface SideLine {
  readonly line: number;
  readonly text: string;
  readonly changed: boolean;
}

export async function toReviewFile(file: ChangedFile): Promise<ReviewFile> {
  const { path, oldPath, change, hunks, lines, blame } = file;
  const definitions = lines ? await outline(path, lines) : [];
  const units = splitIntoUnits(file, definitions);
  const whole = lines !== undefined || change === 'deleted';
  return { path, oldPath, change, whole, hunks, rows: rowsOf(hunks, lines), definitions, units, blame };
}

/** A file that was read for context, and that the change does not touch. */
export async function toContextFile(path: string, lines: string[]): Promise<SourceFile> {
  return { path, hunks: [], rows: rowsOf([], lines), definitions: await outline(path, lines) };
}

export function rowsOf(hunks: readonly Hunk[], lines: readonly string[] | undefined): DiffLine[] {
  if (!lines) return hunks.flatMap((hunk) => hunk.lines);
  const rows: DiffLine[] = [];
  let newLine = 1;
  let shift = 0;
  const fillUpTo = (end: number): void => {
    for (; newLine < end; newLine++) {
      rows.push({ kind: 'context', text: lines[newLine - 1] ?? '', oldLine: newLine + shift, newLine });
    }
  };
  for (const hunk of hunks) {
    fillUpTo(hunk.newCount === 0 ? hunk.newStart + 1 : hunk.newStart);
    for (const row of hunk.lines) rows.push(row);
    newLine += hunk.newCount;
    shift += hunk.oldCount - hunk.newCount;
  }
  fillUpTo(lines.length + 1);
  return rows;
}

/** The file as it reads before or after the change. */
export function linesOn(side: Side, rows: readonly DiffLine[]): SideLine[] {
  return rows.flatMap((row) => {
    const seen = { text: row.text, changed: row.kind !== 'context' };
    if (side === 'new') return row.kind === 'removed' ? [] : { line: row.newLine, ...seen };
    return row.kind === 'added' ? [] : { line: row.oldLine, ...seen };
  });
}

/** Tells the rows of one file apart: a removed line counts down from zero, and any other up. */
export function rowKey(row: DiffLine): number {
  return row.kind === 'removed' ? -row.oldLine : row.newLine;
}

/** The files as a prompt should show them when only some units need reading: the others as unchanged code. */
export function narrowedTo(files: readonly ReviewFile[], isWanted: (unit: Unit) => boolean): ReviewFile[] {
  return files.flatMap((file) => {
    const { known = [], wanted = [] } = Object.groupBy(file.units, (unit) =>
      isWanted(unit) ? 'wanted' : 'known',
    );
    if (known.length === 0) return file;
    if (wanted.length === 0) return [];
    const settled = new Set(known.flatMap(({ lines }) => lines.map(rowKey)));
    const rows = file.rows.flatMap((row): DiffLine[] => {
      if (row.kind === 'context' || !settled.has(rowKey(row))) return [row];
      return row.kind === 'added' ? [{ ...row, kind: 'context', oldLine: 0 }] : [];
    });
    return { ...file, rows, units: wanted };
  });
}

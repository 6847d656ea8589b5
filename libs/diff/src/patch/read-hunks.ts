import type { DiffLine, Hunk } from '@precedent/contracts';
import { linesBefore } from '../hunks.js';
import { withoutBom } from '../text.js';
import { mistakeAt, type Cursor } from './cursor.js';

const HUNK_HEADER = /^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@/;

export const SAVE_AGAIN = 'save the patch again, whole and unedited';

export function startsHunk(line: string): boolean {
  return line.startsWith('@@ -');
}

/** Reads one file's hunks. The counts in each header decide where it ends, whatever its lines look like. */
export function readHunks(cursor: Cursor): Hunk[] {
  const hunks: Hunk[] = [];
  for (;;) {
    const blanks = cursor.count((line) => line === '');
    if (!startsHunk(cursor.peek(blanks))) return hunks;
    cursor.skip(blanks);
    const { line } = cursor;
    const hunk = readHunk(cursor);
    if (!follows(hunk, hunks.at(-1))) {
      throw mistakeAt(line, `this hunk overlaps the one before it; ${SAVE_AGAIN}`);
    }
    hunks.push(hunk);
  }
}

function readHunk(cursor: Cursor): Hunk {
  const start = cursor.line;
  const hunk = parseHeader(cursor.take());
  if (!hunk) throw mistakeAt(start, `this hunk header is malformed; ${SAVE_AGAIN}`);
  const tooLong = `the hunk from line ${start} has more lines than its header says; ${SAVE_AGAIN}`;
  const oldEnd = hunk.oldStart + hunk.oldCount;
  const newEnd = hunk.newStart + hunk.newCount;
  let { oldStart: oldLine, newStart: newLine } = hunk;

  while (oldLine < oldEnd || newLine < newEnd) {
    const line = cursor.done
      ? undefined
      : (parseLine(cursor.peekVerbatim(), oldLine, newLine) ?? parseLine(cursor.peek(), oldLine, newLine));
    if (!line) {
      const at = cursor.done ? cursor.line - 1 : cursor.line;
      throw mistakeAt(at, `the hunk from line ${start} is cut short; ${SAVE_AGAIN}`);
    }
    if (line.kind !== 'added') oldLine++;
    if (line.kind !== 'removed') newLine++;
    if (oldLine > oldEnd || newLine > newEnd) throw mistakeAt(cursor.line, tooLong);
    hunk.lines.push(line);
    cursor.skip();
    // "\ No newline at end of file", in the language of whoever made the patch.
    if (cursor.peek().startsWith('\\ ')) cursor.skip();
  }

  if (changesGoOn(cursor)) throw mistakeAt(cursor.line, tooLong);
  if (hunk.lines.every((line) => line.kind === 'context')) {
    throw mistakeAt(start, 'this hunk adds and removes nothing; make the patch without --word-diff');
  }
  return hunk;
}

function parseHeader(line: string): Hunk | undefined {
  const match = HUNK_HEADER.exec(line);
  if (!match) return undefined;
  const number = (group: number): number => Number(match[group] ?? 1);
  const hunk = { oldStart: number(1), oldCount: number(2), newStart: number(3), newCount: number(4) };
  const before = Math.min(
    linesBefore(hunk.oldStart, hunk.oldCount),
    linesBefore(hunk.newStart, hunk.newCount),
  );
  return before < 0 ? undefined : { ...hunk, lines: [] };
}

function parseLine(line: string, oldLine: number, newLine: number): DiffLine | undefined {
  const textAt = (number: number): string => (number === 1 ? withoutBom(line.slice(1)) : line.slice(1));
  switch (line[0]) {
    case '+':
      return { kind: 'added', text: textAt(newLine), newLine };
    case '-':
      return { kind: 'removed', text: textAt(oldLine), oldLine };
    // Editors strip the space from a blank line of context, and web pages make it a no-break space.
    case undefined:
    case '\u00a0':
    case ' ':
      return { kind: 'context', text: textAt(newLine), oldLine, newLine };
    default:
      return undefined;
  }
}

/** Taken for text around the patch, changed lines past the counts would go unreviewed. */
function changesGoOn(cursor: Cursor): boolean {
  const ahead = cursor.count((line) => line.startsWith(' '));
  const next = cursor.peek(ahead);
  // Two dashes start a signature, a rule, a MIME boundary or the next file.
  return next.startsWith('+') || (next.startsWith('-') && !next.startsWith('--'));
}

function follows(hunk: Hunk, previous: Hunk | undefined): boolean {
  if (!previous) return true;
  const oldEnd = linesBefore(previous.oldStart, previous.oldCount) + previous.oldCount;
  const newEnd = linesBefore(previous.newStart, previous.newCount) + previous.newCount;
  return (
    linesBefore(hunk.oldStart, hunk.oldCount) >= oldEnd && linesBefore(hunk.newStart, hunk.newCount) >= newEnd
  );
}

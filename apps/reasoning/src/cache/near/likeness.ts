import { crc32 } from 'node:zlib';
import { digest, type DiffLine, type Likeness } from '@precedent/contracts';
import { nameOf } from '@precedent/source';
import type { ReviewFile } from '../../change/source-file.js';
import type { KeyedEdit } from '../keys.js';

/** Showing a shorter edit whole costs little more than saying what differs. */
const MIN_LINES = 40;
const MAX_CHARS = 60_000;
const BANDS = ['a', 'b', 'c'];
/** Shorter lines, such as a closing brace, are in every function. */
const TELLING_CHARS = 12;

/** A long edit is shelved under its name, and under min-hashes of its lines, which a renamed copy likely shares. */
export function likenessOf(file: ReviewFile, edit: KeyedEdit): Likeness | undefined {
  if (edit.isLayoutOnly || edit.lines.new.size < MIN_LINES) return undefined;
  const rows = file.rows.filter((row) =>
    row.kind === 'removed' ? edit.lines.old.has(row.oldLine) : edit.lines.new.has(row.newLine),
  );
  if (rows.reduce((sum, { text }) => sum + text.length, 0) > MAX_CHARS) return undefined;
  const marks = [edit.new.map(nameOf), ...BANDS.map((band) => minHash(rows, band))];
  return { rows, shelves: marks.map((mark) => digest([edit.setting, mark])) };
}

function minHash(rows: readonly DiffLine[], band: string): number {
  const lines = rows.map(({ text }) => text.trim()).filter((text) => text.length >= TELLING_CHARS);
  return lines.reduce((least, text) => Math.min(least, crc32(band + text)), Infinity);
}

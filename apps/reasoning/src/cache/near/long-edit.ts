import type { LongEdit } from '@precedent/contracts';
import { nameOf } from '@precedent/source';
import type { ReviewFile } from '../../change/source-file.js';
import type { KeyedEdit } from '../keys.js';

/** Showing a shorter edit whole costs little more than saying what differs. */
const MIN_LINES = 40;
const MAX_CHARS = 60_000;

/** What the cache needs to find near matches of an edit. Undefined for one too short or too long to match. */
export function longEditOf(file: ReviewFile, edit: KeyedEdit): LongEdit | undefined {
  if (edit.isLayoutOnly || edit.lines.new.size < MIN_LINES) return undefined;
  const rows = file.rows.filter((row) =>
    row.kind === 'removed' ? edit.lines.old.has(row.oldLine) : edit.lines.new.has(row.newLine),
  );
  if (rows.reduce((sum, { text }) => sum + text.length, 0) > MAX_CHARS) return undefined;
  return {
    setting: edit.setting,
    names: edit.new.map(nameOf),
    declares: edit.new[0]?.declares[0] ?? '',
    rows,
  };
}

import type { DiffLine } from '@precedent/contracts';
import { rowKey, type ReviewFile } from '../change/source-file.js';
import { unitDigest } from './digests.js';

/** The files as a prompt should show them when these units have been reviewed already: as unchanged code. */
export function unreviewed(files: readonly ReviewFile[], reviewed: ReadonlySet<string>): ReviewFile[] {
  return files.flatMap((file) => {
    const { known = [], fresh = [] } = Object.groupBy(file.units, (unit) =>
      reviewed.has(unitDigest(unit)) ? 'known' : 'fresh',
    );
    if (known.length === 0) return file;
    if (fresh.length === 0) return [];
    const settled = new Set(known.flatMap(({ lines }) => lines.map(rowKey)));
    const rows = file.rows.flatMap((row): DiffLine[] => {
      if (row.kind === 'context' || !settled.has(rowKey(row))) return [row];
      return row.kind === 'added' ? [{ ...row, kind: 'context', oldLine: 0 }] : [];
    });
    return { ...file, rows, units: fresh };
  });
}

import { NO_REUSE, type FileCoverage, type Reuse } from '@precedent/contracts';
import type { Unit } from '@precedent/source';
import type { ReviewFile } from '../change/source-file.js';

/** Why a unit did not go to the model, or not all of it. A file gives the first of these that applies. */
const REASONS = {
  twin: 'The same edit was reviewed in another place of this change.',
  cached: 'Equivalent code, in the same context, was reviewed before.',
  layout: 'Only its layout differs from what was reviewed before.',
  marker: 'Neither it nor what it depends on has changed since an earlier push was reviewed.',
} as const;

export type ReuseKind = keyof typeof REASONS | 'near';
export type ReusedUnits = ReadonlyMap<Unit, ReuseKind>;

/** A file is `cached` when none of its units went to the model. */
export function withReceipts(
  coverage: readonly FileCoverage[],
  files: readonly ReviewFile[],
  reused: ReusedUnits,
): FileCoverage[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  return coverage.map((covered) => {
    const saved = byPath.get(covered.path)?.units.map((unit) => reused.get(unit));
    if (!saved) return covered;
    const near = saved.filter((kind) => kind === 'near').length;
    const reuse = { units: saved.length, reused: saved.filter(Boolean).length - near, near };
    const reason = Object.entries(REASONS).find(([kind]) => saved.some((one) => one === kind))?.[1];
    const isCached = reason !== undefined && reuse.reused === reuse.units && covered.reason === undefined;
    return isCached ? { ...covered, status: 'cached', reason, reuse } : { ...covered, reuse };
  });
}

export function totalReuse(coverage: readonly FileCoverage[]): Reuse {
  return coverage.reduce(
    (sum, { reuse = NO_REUSE }) => ({
      units: sum.units + reuse.units,
      reused: sum.reused + reuse.reused,
      near: sum.near + reuse.near,
    }),
    NO_REUSE,
  );
}

import type { TrackedFinding } from '@precedent/contracts';
import type { Unit } from '@precedent/source';
import { linesOn, type SourceFile } from '../change/source-file.js';
import { placesOf, unitAt, unitDigest } from './digests.js';

/** The file of an earlier finding, as this push has it. */
export interface FileNow {
  /** Undefined when it has been deleted. */
  readonly file: SourceFile | undefined;
  readonly units: readonly Unit[];
  /** Those of its units that a model has just read, having been reminded of the finding. */
  readonly reread: readonly Unit[];
  readonly contexts: ReadonlyMap<Unit, string>;
  readonly byModel: boolean;
}

/** What has become of an open finding that this review did not raise again. A model's silence alone fixes nothing. */
export function afterPush(
  finding: TrackedFinding,
  { file, units, reread, contexts, byModel }: FileNow,
): TrackedFinding {
  // A check or a scan would have raised it again if it were still there.
  if (finding.source !== 'model') return { ...finding, state: 'fixed' };
  if (!file) return { ...finding, state: 'outdated' };

  const { side, symbol } = finding;
  const definition = file.definitions.find((candidate) => candidate.symbol === symbol);
  const lines = linesOn(side, file.rows).filter(({ line, changed }) =>
    side === 'old' ? changed : !definition || (line >= definition.startLine && line <= definition.endLine),
  );
  const [line] = placesOf(finding.quoteDigest, lines).sort(
    (a, b) => Math.abs(a - finding.line) - Math.abs(b - finding.line),
  );
  if (line === undefined) {
    const isGone = side === 'new' && symbol !== undefined && !definition;
    return { ...finding, state: byModel && !isGone ? 'fixed' : 'outdated' };
  }

  // The lines still stand, but a guard may have been added around them, or the function that they call mended.
  const unit = unitAt(units, side, line);
  const context = unit && contexts.get(unit);
  const hasNewContext = context !== undefined && context !== (finding.contextDigest ?? context);
  const isEdited = unit && (unitDigest(unit) !== finding.unitDigest || hasNewContext);
  const wasMended = isEdited && reread.includes(unit) && file.path === finding.path;
  return { ...finding, path: file.path, line, state: wasMended ? 'fixed' : 'open' };
}

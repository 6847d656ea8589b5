import type { Detection } from '@precedent/contracts';
import { hunkAt } from '@precedent/diff';
import { linesOn, type SourceFile } from '../change/source-file.js';
import type { Candidate } from '../grounding/candidate.js';
import { excerptOf } from '../grounding/excerpt.js';
import { codeAt } from '../grounding/ground.js';

export type Detector = 'history' | 'check';

/** Leaves out what lies in a file that is not under review, or on lines that it does not have. */
export function toCandidates(
  source: Detector,
  detections: readonly Detection[],
  files: readonly SourceFile[],
): Candidate[] {
  return detections.flatMap((detection) => {
    const { path, side, line, endLine } = detection;
    const file = files.find((each) => each.path === path);
    const lines = linesOn(side, file?.rows ?? []).filter((row) => row.line >= line && row.line <= endLine);
    if (!file || lines.length === 0) return [];
    return {
      ...codeAt(file, { side, line, endLine, lines, whole: true }),
      ...detection,
      source,
      ambiguous: false,
      convention: false,
      inDiff: hunkAt(file.hunks, side, line, endLine) !== undefined,
      excerpt: excerptOf(file.rows, side, line, endLine),
      oldPath: file.oldPath,
    };
  });
}

import { formatBytes, LIMITS, type ChangedFile, type DiffLine, type Side } from '@precedent/contracts';
import { isNotebook, linesOn, numberLines, omissionOf, OMITTED_LINE } from '@precedent/diff';
import { exclude, EXCLUSIONS } from '../exclusion/exclusions.js';
import type { FileVersions } from '../file-versions.js';
import { linesBesideCode } from './notebook.js';

const ENCODED_LENGTH = 2000;
/** Base64 of either alphabet, or hex. */
const ENCODED_RUN = /[\w+/-]+/g;

/**
 * Leaves out of a redacted file what nobody can review: encoded data, and all of a notebook but its cells' code.
 * Every line keeps its number.
 */
export function abridge(file: ChangedFile, versions: FileVersions): ChangedFile {
  const [before, after] = [omittedLines(versions, 'old'), omittedLines(versions, 'new')];
  const isOmitted = (row: DiffLine): boolean =>
    row.kind === 'removed' ? before.has(row.oldLine) : after.has(row.newLine);
  const isEdit = (row: DiffLine): boolean => row.kind !== 'context' && !isOmitted(row);

  const edits = file.hunks.flatMap(({ lines }) => lines.filter(isEdit));
  if (edits.length === 0 && isNotebook(file.path)) return exclude(file, EXCLUSIONS.outputsOnly);
  const hunks = file.hunks
    .filter(({ lines }) => lines.some(isEdit))
    .map((hunk) => ({
      ...hunk,
      lines: hunk.lines.map((row) => ({ ...row, text: shown(row.text, isOmitted(row)) })),
    }));
  const lines = file.lines?.map((text, at) => shown(text, after.has(at + 1)));
  const additions = edits.filter(({ kind }) => kind === 'added').length;
  return { ...file, additions, deletions: edits.length - additions, hunks, ...(lines && { lines }) };
}

/** The same for a whole file that is read for context. */
export function abridgeLines(path: string, lines: readonly string[]): string[] {
  const omitted = new Set(isNotebook(path) ? linesBesideCode(numberLines(lines)) : []);
  return lines.map((text, at) => shown(text, omitted.has(at + 1)));
}

/** How large one version of this file may be. */
export function sizeLimitOf(path: string): number {
  return isNotebook(path) ? LIMITS.notebookBytes : LIMITS.fileBytes;
}

function omittedLines({ entry, hunks, oldLines, newLines }: FileVersions, side: Side): Set<number> {
  if (!isNotebook(entry.path)) return new Set();
  const whole = side === 'new' ? newLines : oldLines;
  const passages = whole ? [numberLines(whole)] : hunks.map((hunk) => linesOn(hunk, side));
  return new Set(passages.flatMap(linesBesideCode));
}

function shown(text: string, isOmitted: boolean): string {
  if (isOmitted) return OMITTED_LINE;
  if (text.length < ENCODED_LENGTH) return text;
  return text.replace(ENCODED_RUN, (run, at: number) => {
    const isEncoded = run.length >= ENCODED_LENGTH && (/\d/.test(run) || text.endsWith('base64,', at));
    return isEncoded ? omissionOf(`${formatBytes(run.length)} of encoded data`) : run;
  });
}

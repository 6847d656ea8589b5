import type { CachedFinding, CacheEntry, DiffLine, NearMatch, Side } from '@precedent/contracts';
import type { Candidate } from '../../grounding/candidate.js';
import { isWhole, placed, type Restorer } from '../restore.js';
import type { KeyedEdit, Part } from '../keys.js';
import { reword } from '../reword.js';
import { differenceOf, type Difference } from './difference.js';

/** An edit that a model has read in an earlier form. It is never served as it is: the model sees what differs. */
export interface Revision {
  /** Narrowed to that one edit. */
  readonly part: Part;
  readonly earlier: CacheEntry;
  readonly difference: Difference;
  /** The earlier findings whose lines still stand, where they are now, and those whose lines do not. */
  readonly standing: readonly Candidate[];
  readonly rewritten: readonly CachedFinding[];
  readonly questions: readonly string[];
}

export async function revisionOf(
  part: Part,
  edit: KeyedEdit,
  rows: readonly DiffLine[],
  match: NearMatch,
  restorer: Restorer,
): Promise<Revision | undefined> {
  const { file } = part;
  const { entry } = match;
  const name = edit.new[0]?.declares[0] ?? '';
  const signatureAt = rows.findIndex(({ text }) => text.includes(name) && !/^\s*(\/?\*|\/\/|#)/.test(text));
  const difference = differenceOf(match.rows, rows, Math.max(0, signatureAt));
  if (!difference) return undefined;

  const lineNow = (line: number, side: Side = 'new'): number | undefined => {
    const was = match.rows.find((row) => numberOn(side, row) === line);
    const is = was && difference.rowNow.get(was);
    return is && numberOn(side, is);
  };
  const move = { from: entry.path, to: file.path, lineNow };
  const rewritten: CachedFinding[] = [];
  const standing: (Candidate | undefined)[] = [];
  for (const finding of entry.findings) {
    const { side, place } = finding;
    const [line, endLine] = [lineNow(finding.line, side), lineNow(finding.endLine, side)];
    if (!('first' in place)) standing.push(await restorer.elsewhere(finding, file, move));
    else if (line === undefined || endLine === undefined) rewritten.push(finding);
    else standing.push(placed(finding, file, { side, line, endLine }, move));
  }
  const questions = entry.questions.map((question) => reword(question, move));
  if (!isWhole(standing) || !isWhole(questions)) return undefined;
  return { part: { ...part, edits: [edit] }, earlier: entry, difference, standing, rewritten, questions };
}

function numberOn(side: Side, row: DiffLine): number | undefined {
  if (side === 'new') return row.kind === 'removed' ? undefined : row.newLine;
  return row.kind === 'added' ? undefined : row.oldLine;
}

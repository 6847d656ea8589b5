import type { CachedFinding, CacheEntry, Difference, NearMatch, Side } from '@precedent/contracts';
import type { Candidate } from '../../grounding/candidate.js';
import { allDefined, placed, type EntryRestorer } from '../entry-restorer.js';
import type { KeyedEdit, UnitGroup } from '../keys.js';
import { reword } from '../reword.js';

/** An edit that a model has read in an earlier form. It is never served as it is: the model sees what differs. */
export interface Revision {
  /** Narrowed to that one edit. */
  readonly group: UnitGroup;
  readonly earlier: CacheEntry;
  readonly difference: Difference;
  /** The earlier findings whose lines still stand, where they are now, and those whose lines do not. */
  readonly standing: readonly Candidate[];
  readonly rewritten: readonly CachedFinding[];
  readonly questions: readonly string[];
}

export async function revisionOf(
  group: UnitGroup,
  edit: KeyedEdit,
  { entry, difference }: NearMatch,
  restorer: EntryRestorer,
): Promise<Revision | undefined> {
  const { file } = group;
  const lineNow = (line: number, side: Side = 'new'): number | undefined => difference.lineNow[side][line];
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
  if (!allDefined(standing) || !allDefined(questions)) return undefined;
  return { group: { ...group, edits: [edit] }, earlier: entry, difference, standing, rewritten, questions };
}

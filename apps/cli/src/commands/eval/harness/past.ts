import type { Bus } from '@precedent/bus';
import {
  ImportMemories,
  inBatches,
  LearnDocuments,
  LearnHistory,
  PATIENTLY,
  type ChangeRef,
  type ImportRow,
} from '@precedent/contracts';
import { RowFailure } from './failure.js';

/** A data folder holds one team's memory. One name keeps its ids the same wherever a clone came from. */
export const SCOPE = 'evaluation';
const ROWS_PER_BATCH = 50;

/** Teaches the memory the documents and history of the change's merge base. Answers with notices. */
export async function learnRepository(bus: Bus, change: ChangeRef): Promise<string[]> {
  if ((change.kind !== 'git' && change.kind !== 'hosted') || change.base === undefined) return [];
  const from =
    change.kind === 'git'
      ? { dir: change.repo, ref: change.base }
      : { ...change.repository, commit: change.base };
  const { notices } = await bus.request(LearnDocuments, { scope: SCOPE, from }, PATIENTLY);
  for (let left = 1; left > 0;) {
    const step = await bus.request(
      LearnHistory,
      { scope: SCOPE, change: { ...change, head: change.base } },
      PATIENTLY,
    );
    if (step.unread > 0)
      throw new RowFailure('memory', 'The clone lacks files of earlier commits. Clone it with no --filter.');
    notices.push(...step.notices);
    left = step.left;
  }
  return notices;
}

/** Answers with notices. */
export async function importRows(bus: Bus, imported: readonly ImportRow[]): Promise<string[]> {
  const notices: string[] = [];
  for (const rows of inBatches(imported, ROWS_PER_BATCH)) {
    notices.push(...(await bus.request(ImportMemories, { scope: SCOPE, rows }, PATIENTLY)).notices);
  }
  return notices;
}

/** The rows, and the comments of threads, that are dated no later than `time` and are not of pull request `pr`. */
export function knownAt(rows: readonly ImportRow[], time: number, pr: number | undefined): ImportRow[] {
  const isPast = (date: string | undefined): boolean => date !== undefined && Date.parse(date) <= time;
  return rows.flatMap((row): ImportRow[] => {
    if (pr !== undefined && row.pr === pr) return [];
    if ('format' in row) {
      // An exported memory cannot be wound back, so all that ever happened to it must be past.
      const events = [...row.history, ...('evidence' in row ? row.evidence : [])];
      return isPast(row.createdAt) && events.every(({ at }) => isPast(at)) ? [row] : [];
    }
    if (row.kind !== 'thread') return isPast(row.createdAt) ? [row] : [];
    const comments = row.comments.filter(({ createdAt }) => isPast(createdAt ?? row.createdAt));
    return comments.some(({ body }) => body) ? [{ ...row, comments }] : [];
  });
}

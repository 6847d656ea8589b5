import {
  checkedRows,
  isLesson,
  type CheckValidation,
  type ExportRow,
  type ImportRow,
} from '@precedent/contracts';

/** Why each refused check was refused, by the text of its rule. */
export type Refusals = ReadonlyMap<string, string>;

/** Matches the problems that graph found to the rows that brought the rules. */
export function refusalsOf(
  rows: readonly ImportRow[],
  { problems, failure }: CheckValidation = { problems: [] },
): { refusals: Refusals; notices: string[] } {
  const refusals = new Map<string, string>();
  const notices = failure ? [`Checks were not validated; a review names any that fails. ${failure}`] : [];
  for (const [at, { row, rule }] of checkedRows(rows).entries()) {
    const problem = problems[at];
    if (!problem) continue;
    refusals.set(rule, problem);
    notices.push(`The check of ${row.id ?? row.title ?? 'a row'} was refused. ${problem}`);
  }
  return { refusals, notices };
}

/** An exported row, with its check refused if that has a problem. */
export function withRefusal(row: ExportRow, refusals: Refusals): ExportRow {
  if (!isLesson(row) || row.check?.status !== 'active') return row;
  const reason = refusals.get(row.check.rule);
  return reason ? { ...row, check: { ...row.check, status: 'refused', reason } } : row;
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  hasCode,
  isLesson,
  PATIENTLY,
  ValidateChecks,
  type ExportRow,
  type ImportRow,
} from '@precedent/contracts';

export interface Vetted {
  /** By the text of the rule. */
  readonly problems: ReadonlyMap<string, string>;
  readonly notices: string[];
}

/** A file may come from anywhere, so no check of its rows runs on trust. */
@Injectable()
export class ImportedChecks {
  constructor(private readonly bus: Bus) {}

  async vet(rows: readonly ImportRow[]): Promise<Vetted> {
    const checked = rows.flatMap((row) => {
      const rule = ruleOf(row);
      return rule === undefined ? [] : { rule, name: row.id ?? row.title ?? 'a row' };
    });
    const problems = new Map<string, string>();
    if (checked.length === 0) return { problems, notices: [] };
    try {
      const answer = await this.bus.request(
        ValidateChecks,
        { rules: checked.map(({ rule }) => rule) },
        PATIENTLY,
      );
      const notices = checked.flatMap(({ rule, name }, at) => {
        const problem = answer.problems[at];
        if (problem) problems.set(rule, problem);
        return problem ? `The check of ${name} was refused. ${problem}` : [];
      });
      return { problems, notices };
    } catch (error) {
      if (!hasCode(error, 'unavailable')) throw error;
      return {
        problems,
        notices: [`Checks were not validated; a review names any that fails. ${error.message}`],
      };
    }
  }
}

function ruleOf(row: ImportRow): string | undefined {
  if (!('format' in row)) return 'check' in row ? row.check : undefined;
  return isLesson(row) && row.check?.status === 'active' ? row.check.rule : undefined;
}

/** An exported row, with its check refused if that has a problem. */
export function vetted(row: ExportRow, { problems }: Vetted): ExportRow {
  if (!isLesson(row) || row.check?.status !== 'active') return row;
  const reason = problems.get(row.check.rule);
  return reason ? { ...row, check: { ...row.check, status: 'refused', reason } } : row;
}

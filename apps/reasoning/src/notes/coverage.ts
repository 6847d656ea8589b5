import type { ChangedFile, FileCoverage, Review } from '@precedent/contracts';

const NO_MODEL_REASON = 'No model read it; it was checked for secrets and precedents.';

/** How the model's review of a file fell short. */
export type Shortfall = Required<Pick<FileCoverage, 'status' | 'reason'>>;

export const IN_DOUBT: Shortfall = {
  status: 'reviewed',
  reason: 'A serious finding that may concern it could not be grounded.',
};

/** Code, not the model, accounts for every changed file. */
export function coverageOf(
  files: readonly ChangedFile[],
  shortfalls: ReadonlyMap<string, Shortfall>,
  byModel: boolean,
): FileCoverage[] {
  return files
    .map(({ path, oldPath, excluded }): FileCoverage => {
      const shortfall = shortfalls.get(path);
      if (excluded) return { path, oldPath, ...excluded };
      if (shortfall) return { path, oldPath, ...shortfall };
      return { path, oldPath, status: 'reviewed', reason: byModel ? undefined : NO_MODEL_REASON };
    })
    .sort((a, b) => a.path.localeCompare(b.path, 'en'));
}

/** One line for each cause of files going unread. */
export function coverageProblems(coverage: readonly FileCoverage[]): string[] {
  const failed = coverage.filter(({ status }) => status === 'failed');
  return [...Map.groupBy(failed, ({ reason }) => reason ?? '')].map(
    ([reason, files]) => `${counted(files.length, 'file')} not reviewed: ${reason}`,
  );
}

export function statusOf(problems: readonly string[], anythingRead: boolean): Review['status'] {
  if (problems.length === 0) return 'complete';
  return anythingRead ? 'partial' : 'failed';
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

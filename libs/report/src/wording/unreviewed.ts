import type { FileCoverage, Review } from '@precedent/contracts';
import { counted } from './summary.js';

const MAX_GROUPS = 8;
const MAX_PATHS = { failed: 10, skipped: 4 };

export interface UnreviewedGroup {
  status: 'failed' | 'skipped';
  /** Such as "2 files skipped: lock file". */
  heading: string;
  paths: string[];
  /** How many more files the group has. */
  more: number;
}

export interface Unreviewed {
  groups: UnreviewedGroup[];
  /** Set when any file goes unnamed. */
  footnote?: string;
}

export function reasonOf({ reason }: FileCoverage): string {
  return reason ?? 'no reason was recorded';
}

/** The files that nobody read, by reason, failures first. */
export function unreviewedIn({ files }: Review): Unreviewed {
  const all = (['failed', 'skipped'] as const).flatMap((status) =>
    [
      ...Map.groupBy(
        files.filter((file) => file.status === status),
        reasonOf,
      ),
    ]
      .sort(([, one], [, other]) => other.length - one.length)
      .map(([reason, members]): UnreviewedGroup => {
        const paths = members.slice(0, MAX_PATHS[status]).map(({ path }) => path);
        return {
          status,
          heading: `${counted(members.length, 'file')} ${status}: ${reason}`,
          paths,
          more: members.length - paths.length,
        };
      }),
  );

  const groups = all.slice(0, MAX_GROUPS);
  const others = all.slice(MAX_GROUPS).reduce((sum, { paths, more }) => sum + paths.length + more, 0);
  const fullList = '`--format json` lists every file.';
  if (others > 0)
    return { groups, footnote: `And ${counted(others, 'more file')}, for other reasons. ${fullList}` };
  return groups.some(({ more }) => more > 0) ? { groups, footnote: fullList } : { groups };
}

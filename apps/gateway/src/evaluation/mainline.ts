import type { InputOf, ListMainline } from '@precedent/contracts';
import type { Git } from '../git/run-git.js';

/** A merge commit is by whoever merged it, so the bot shows only in the branch that its subject names. */
const BOT = { author: /\bbot\b|dependabot|renovate/i, branch: /\b(dependabot|renovate)\// };

export interface MainlineCommit {
  readonly commit: string;
  /** Absent where the history starts, or is cut. */
  readonly parent: string | undefined;
  readonly isByBot: boolean;
}

export async function mainlineOf(
  git: Git,
  tip: string,
  { after, until, limit }: InputOf<typeof ListMainline>,
): Promise<MainlineCommit[]> {
  const seconds = (date: string): number => Math.floor(Date.parse(date) / 1000);
  const output = await git([
    'log',
    '-z',
    '--first-parent',
    '--format=%H %P%n%an %ae%n%s',
    `--max-count=${limit}`,
    ...(after === undefined ? [] : [`--max-age=${seconds(after) + 1}`]),
    ...(until === undefined ? [] : [`--min-age=${seconds(until)}`]),
    tip,
    '--',
  ]);
  const records = output.toString().split('\0').slice(0, -1);
  return records.map((record) => {
    const [ids = '', author = '', subject = ''] = record.split('\n');
    const [commit = '', parent] = ids.trim().split(' ');
    return { commit, parent, isByBot: BOT.author.test(author) || BOT.branch.test(subject) };
  });
}

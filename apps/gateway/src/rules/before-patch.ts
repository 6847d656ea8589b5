import type { ChangedFile, DiffLine } from '@precedent/contracts';
import { onRefusal, type Git } from '../git/run-git.js';

const RECENT_EDITS = 50;

/**
 * A file as it was before a patch. A patch names no base, so its rules are read from a tip that may hold it already,
 * and each hunk that is found there is undone. A patch can claim to remove any words, so a line comes back only if it
 * is among those that the file has really `lost`.
 */
export function beforePatch(
  text: string,
  { hunks }: Pick<ChangedFile, 'hunks'>,
  lost: ReadonlySet<string>,
): string {
  let lines = `\n${text}\n`;
  for (const hunk of hunks) {
    const real = hunk.lines.filter((line) => line.kind !== 'removed' || lost.has(line.text));
    const [before, after] = [sideOf(real, 'added'), sideOf(real, 'removed')];
    // Where a hunk only removes the last lines, what it leaves is there beforehand too.
    const isStillThere = before.length > after.length && lines.includes(before);
    if (!isStillThere) lines = lines.replace(after, () => before);
  }
  return lines.slice(1, -1);
}

/** The lines that recent commits removed from a file. None, where the clone lacks its history. */
export async function lostLines(git: Git, commit: string, path: string): Promise<Set<string>> {
  const patches = ['--patch', '--unified=0', '--format=', '--no-ext-diff', '--no-textconv'];
  const log = await git(['log', `--max-count=${RECENT_EDITS}`, ...patches, commit, '--', path]).catch(
    onRefusal(''),
  );
  return new Set(Array.from(log.toString().matchAll(/^-(.*)/gm), ([, line = '']) => line));
}

function sideOf(lines: readonly DiffLine[], without: DiffLine['kind']): string {
  return `\n${lines.map(({ kind, text }) => (kind === without ? '' : `${text}\n`)).join('')}`;
}

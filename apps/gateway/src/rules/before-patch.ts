import type { ChangedFile, DiffLine } from '@precedent/contracts';

/**
 * A file as it was before a patch. A patch names no base, so its rules are read from a tip that may hold it already,
 * and each hunk that is found there is undone. No change steers its own review.
 */
export function beforePatch(text: string, { hunks }: Pick<ChangedFile, 'hunks'>): string {
  let lines = `\n${text}\n`;
  for (const hunk of hunks) {
    const [before, after] = [sideOf(hunk.lines, 'added'), sideOf(hunk.lines, 'removed')];
    // Where a hunk only removes the last lines, what it leaves is there beforehand too.
    const isStillThere = before.length > after.length && lines.includes(before);
    if (!isStillThere) lines = lines.replace(after, () => before);
  }
  return lines.slice(1, -1);
}

function sideOf(lines: readonly DiffLine[], without: DiffLine['kind']): string {
  return `\n${lines.map(({ kind, text }) => (kind === without ? '' : `${text}\n`)).join('')}`;
}

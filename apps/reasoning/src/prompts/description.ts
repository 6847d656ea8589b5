import type { ChangeOutline } from '@precedent/contracts';

const SHOWN_CHARS = 6000;
/** What Precedent itself calls a change that nobody has described. */
const STOCK_TITLE = /^(Work in progress|Snippet|Commit [0-9a-f]{7}|Patch to (\S+|\d+ files))$/;

type Described = Pick<ChangeOutline, 'title' | 'description'>;

/** The title, the description and the commit messages, line by line. */
export function descriptionLines({ title, description }: Described): string[] {
  return `${title}\n\n${description}`.split('\n').filter((line) => !STOCK_TITLE.test(line));
}

/** As much of them as a prompt shows. */
export function shownDescription(change: Described): string {
  return descriptionLines(change).join('\n').trim().slice(0, SHOWN_CHARS).toWellFormed();
}

/** The lines that a prompt shows, whole or in part. */
export function shownLines(change: Described): string[] {
  const lines = descriptionLines(change).join('\n').trim().split('\n');
  return lines.slice(0, shownDescription(change).split('\n').length);
}

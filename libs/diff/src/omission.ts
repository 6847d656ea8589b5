const OPENING = '[OMITTED';

/** Stands for a line of a notebook that is not code, so that the others keep their numbers. */
export const OMITTED_LINE = `${OPENING}]`;

/** Stands where a part of a line was left out because nobody can review it. */
export function omissionOf(what: string): string {
  return `${OPENING}:${what}]`;
}

/** Such text no longer says what the file says, so it must not be offered as a replacement for it. */
export function holdsOmission(text: string): boolean {
  return text.includes(OPENING);
}

export function isNotebook(path: string): boolean {
  return path.endsWith('.ipynb');
}

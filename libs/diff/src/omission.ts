const OPENING = '[OMITTED:';

/** Stands where a part of a line was left out because nobody can review it. */
export function omissionOf(what: string): string {
  return `${OPENING}${what}]`;
}

/** Such text no longer says what the file says, so it must not be offered as a replacement for it. */
export function holdsOmission(text: string): boolean {
  return text.includes(OPENING);
}

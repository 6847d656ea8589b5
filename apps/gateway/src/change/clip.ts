/** For a title, a subject or a name. */
export const LINE_LENGTH = 200;
export const DESCRIPTION_LENGTH = 16_000;

/** Clip only after redacting: half a secret is still a leak, and no scanner would know it. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}

/** Looks around an offset go only this far, so that a scan of one huge line stays linear. */
const REACH = 200;

/** What precedes `at` on its line. */
export function lineBefore(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - REACH), at);
  return before.slice(before.lastIndexOf('\n') + 1);
}

/** What follows `at` on its line. */
export function lineAfter(text: string, at: number): string {
  const after = text.slice(at, at + REACH);
  const end = after.indexOf('\n');
  return end < 0 ? after : after.slice(0, end);
}

/** Matches a sticky pattern at an offset, or a global one from there on. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where a sticky pattern's match at `at` ends, or `at` if it has none. */
export function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

import { enclosing, outline } from '@precedent/source';

/** In place of a function that is longer than this, and outside any, the lines nearby are taken. */
const MAX_LINES = 60;
const NEARBY_LINES = 8;

interface Place {
  readonly path: string;
  readonly line: number;
  /** The host's own quotation, which ends at that line. */
  readonly hunk?: string;
}

/** The function around a line, and the same code in a later version of its file, if it can be found there. */
export async function codeAround(
  { path, line, hunk }: Place,
  before: readonly string[],
  after: readonly string[] | undefined,
): Promise<{ before: string; after?: string } | undefined> {
  // Gitea names the commit of a whole review, which need not be the one that a comment was written on.
  const quoted = hunk?.trimEnd().split('\n').at(-1)?.slice(1).trim();
  if (line > before.length || (quoted && quoted !== before[line - 1]?.trim())) return undefined;

  const around = enclosing(await outline(path, before), line);
  const whole = around && around.endLine - around.startLine < MAX_LINES ? around : undefined;
  const start = whole ? whole.startLine - 1 : Math.max(0, line - 1 - NEARBY_LINES);
  const end = whole ? whole.endLine : Math.min(before.length, line + NEARBY_LINES);
  const then = before.slice(start, end).join('\n');
  if (!after) return { before: then };

  const namesakes = (await outline(path, after)).filter(({ symbol }) => symbol === whole?.symbol);
  const same = namesakes.length === 1 ? namesakes[0] : undefined;
  const now = same ? after.slice(same.startLine - 1, same.endLine) : between(before, after, start, end);
  return { before: then, after: now?.join('\n') };
}

/** What lies between the nearest lines above and below a range that each version has exactly once. */
function between(
  before: readonly string[],
  after: readonly string[],
  start: number,
  end: number,
): string[] | undefined {
  const isOnceIn = (lines: readonly string[], text: string): boolean =>
    lines.includes(text) && lines.indexOf(text) === lines.lastIndexOf(text);
  const isLandmark = (text: string): boolean => isOnceIn(before, text) && isOnceIn(after, text);
  const above = before.slice(0, start).findLast(isLandmark);
  const below = before.slice(end).find(isLandmark);
  const lines = after.slice(
    above === undefined ? 0 : after.indexOf(above) + 1,
    below === undefined ? undefined : after.indexOf(below),
  );
  return lines.length > 0 && lines.length <= 2 * MAX_LINES ? lines : undefined;
}

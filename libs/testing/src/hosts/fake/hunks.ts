import type { Place } from './comments.js';

export interface Hunk {
  readonly header: string;
  readonly lines: readonly string[];
  readonly old: { readonly start: number; readonly count: number };
  readonly new: { readonly start: number; readonly count: number };
}

/** Of one file's diff. It shares no code with the product's parser, so that it can disagree. */
export function hunksOf(diff: string): Hunk[] {
  return diff
    .split(/^(?=@@ )/m)
    .slice(1)
    .map((text) => {
      const [header = '', ...lines] = text.replace(/\n$/, '').split('\n');
      const [, oldStart, oldCount = 1, newStart, newCount = 1] =
        /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/.exec(header) ?? [];
      return {
        header,
        lines,
        old: { start: Number(oldStart), count: Number(oldCount) },
        new: { start: Number(newStart), count: Number(newCount) },
      };
    });
}

export function hunkAround(
  hunks: readonly Hunk[],
  { side, line, startLine = line }: Place,
): Hunk | undefined {
  return hunks.find(({ [side]: { start, count } }) => start <= startLine && line < start + count);
}

/** The hunk's text, from its header down to the commented line. */
export function hunkUpTo(hunk: Hunk, { side, line }: Place): string {
  const own = side === 'new' ? /^[ +]/ : /^[ -]/;
  const last = hunk.lines.flatMap((text, at) => (own.test(text) ? [at] : []))[line - hunk[side].start] ?? 0;
  return [hunk.header, ...hunk.lines.slice(0, last + 1)].join('\n');
}

/** Where a line went, given hunks with no context. Undefined if it was changed. */
export function movedLine(hunks: readonly Hunk[], line: number): number | undefined {
  let moved = line;
  for (const { old, new: now } of hunks) {
    if (old.start <= line && line < old.start + old.count) return undefined;
    if (old.start < line) moved += now.count - old.count;
  }
  return moved;
}

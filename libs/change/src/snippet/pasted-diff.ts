const HUNK_HEADER = /^@@(?: -(\d{1,9})(?:,\d+)? \+(\d{1,9})(?:,\d+)? @@|$| .*@@)/;

const startsFile = (line: string, next = ''): boolean =>
  line.startsWith('diff --git ') || (line.startsWith('--- ') && next.startsWith('+++ '));

/** Whether it names its files. Code that only quotes a diff, as a test may, does not start with one. */
export function namesFiles(lines: readonly string[]): boolean {
  const opening =
    /^(?:From [0-9a-f]{40} |commit [0-9a-f]{7}|Index: |index [0-9a-f]+\.\.|diff -|\$ (?:git )?diff)/;
  const [first = '', second] = lines.map((line) => line.trimStart()).filter(Boolean);
  return (
    (startsFile(first, second) || opening.test(first)) &&
    lines.some((line, at) => startsFile(line.trimStart(), lines[at + 1]?.trimStart()))
  );
}

/** Whether lines with no file header are changes. A list in YAML or Markdown has dashes, and no plus. */
export function looksLikeHunk(lines: readonly string[]): boolean {
  if (HUNK_HEADER.test(lines[0] ?? '')) return true;
  const has = (start: RegExp): boolean => lines.some((line) => start.test(line));
  // A selection often misses the space at the start of its first line.
  const marked = lines.slice(1).every((line) => /^(?:[-+ \u00a0]|@@|\\ |$)/.test(line));
  return marked && has(/^\+(?!\+)/) && (has(/^-/) || /^[+ ]/.test(lines[0] ?? ''));
}

/** People paste the part of a hunk that matters, so each header is written anew from the lines under it. */
export function recounted(lines: readonly string[]): string[] {
  const starts = lines.flatMap((line, at) =>
    at === 0 || HUNK_HEADER.test(line) || startsFile(line, lines[at + 1]) ? at : [],
  );
  let next = { old: 1, new: 1 };
  return starts.flatMap((start, index) => {
    const [header = '', ...rest] = lines.slice(start, starts[index + 1]);
    const numbers = HUNK_HEADER.exec(header);
    if (!numbers) {
      next = { old: 1, new: 1 };
      return [header, ...rest];
    }
    const body = rest
      .filter((line) => !line.startsWith('\\ '))
      .map((line) => (/^[-+ \u00a0]/.test(line) ? line : ` ${line}`));
    if (!body.some((line) => /^[-+]/.test(line))) return [];
    const count = (without: string): number => body.filter((line) => !line.startsWith(without)).length;
    const [oldCount, newCount] = [count('+'), count('-')];
    const oldStart = Math.max(Number(numbers[1] ?? 0), next.old);
    const newStart = Math.max(Number(numbers[2] ?? 0), next.new);
    next = { old: oldStart + oldCount, new: newStart + newCount };
    return [`@@ -${range(oldStart, oldCount)} +${range(newStart, newCount)} @@`, ...body];
  });
}

/** An empty side starts at the line before it. */
function range(start: number, count: number): string {
  return `${count === 0 ? start - 1 : start},${count}`;
}

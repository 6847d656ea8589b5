import type { Offence } from '@precedent/contracts';

/** How alike two lines must be for one to be taken for the other, rewritten. */
const MIN_SIMILARITY = 0.5;
/** A comment spans no more of the end of its hunk. */
const MAX_COMMENTED = 15;

/** Some lines of code, and which of them, counting from 1, are in question. */
export interface Sample {
  readonly lines: readonly string[];
  readonly marked: ReadonlySet<number>;
}

export interface ObjectedCode extends Sample {
  /** What the file held before the change. */
  readonly earlier: readonly string[];
}

const squeeze = (line: string): string => line.replace(/\s+/g, '');

export function wholeSample(code: string): Sample {
  const lines = code.split('\n');
  return { lines, marked: new Set(lines.map((_, at) => at + 1)) };
}

/** A hunk's new side. Its added lines are the ones in question, and its last, where the comment stands. */
export function objectedIn({ code }: Offence): ObjectedCode {
  const all = code
    .replaceAll('\r', '')
    .replace(/\n+$/, '')
    .split('\n')
    .filter((line) => !line.startsWith('\\'));
  const isHunk =
    all.some((line) => /^(@@|[+-])/.test(line)) && all.every((line) => /^(@@|[-+ ]|$)/.test(line));
  if (!isHunk) return { ...wholeSample(all.join('\n')), earlier: [] };

  const rows = all.filter((line) => !/^(@@|\+\+\+ |--- )/.test(line));
  const kept = rows.filter((row) => !row.startsWith('-'));
  const added = kept.flatMap((row, at) => (row.startsWith('+') ? at + 1 : []));
  const lines = kept.map((row) => row.slice(1));
  return {
    lines,
    marked: added.length > 0 ? new Set([...added, kept.length]) : wholeSample(lines.join('\n')).marked,
    earlier: rows.filter((row) => !row.startsWith('+')).map((row) => row.slice(1)),
  };
}

/** A thread does not say how many lines its suggestion replaces, so the most similar lines are taken for its ends. */
export function withSuggestion({ lines }: Sample, suggestion: string): Sample {
  const replacement = suggestion.split('\n');
  const floor = Math.max(lines.length - MAX_COMMENTED, 0);
  const start = mostSimilar(lines, replacement[0] ?? '', floor) ?? lines.length - 1;
  const end = mostSimilar(lines, replacement.at(-1) ?? '', start) ?? lines.length - 1;
  return {
    lines: [...lines.slice(0, start), ...replacement, ...lines.slice(end + 1)],
    marked: new Set(replacement.map((_, at) => start + at + 1)),
  };
}

/** Where a file still holds these lines, counting from 1. */
export function placeOf(file: readonly string[], wanted: readonly string[]): number | undefined {
  const [have, want] = [file.map(squeeze), wanted.map(squeeze)];
  const at = have.findIndex((_, start) => want.every((line, offset) => have[start + offset] === line));
  return at < 0 ? undefined : at + 1;
}

/** The line that an offending one became, counting from 1. One that was there before the change is no fix. */
export function rewriteOf(
  file: readonly string[],
  offending: string,
  { earlier }: ObjectedCode,
): number | undefined {
  const old = new Set(earlier.map(squeeze));
  const at = mostSimilar(
    file.map((line) => (old.has(squeeze(line)) ? '' : line)),
    offending,
    0,
  );
  return at === undefined ? undefined : at + 1;
}

/** On a tie, the last one. */
function mostSimilar(lines: readonly string[], wanted: string, from: number): number | undefined {
  const tokensOf = (line: string): Set<string> => new Set(line.match(/\w+/g) ?? line.match(/\S/g));
  const target = tokensOf(wanted);
  let best: { at?: number; score: number } = { score: MIN_SIMILARITY };
  for (const [at, line] of lines.entries()) {
    const tokens = tokensOf(line);
    const score = (2 * tokens.intersection(target).size) / (tokens.size + target.size);
    if (at >= from && score >= best.score) best = { at, score };
  }
  return best.at;
}

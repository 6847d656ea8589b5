import { posix } from 'node:path';

const LINE_NUMBERS =
  /(\b(?:[Ll]ines? |L)|(?<![\w./-])[\w./-]+\.[a-z]+:)(\d+(?:(?: ?[-–] ?| to | and |, )\d+)*)\b/g;

export interface Move {
  readonly from: string;
  readonly to: string;
  /** Where a line that the prose names is now, if that is certain. */
  readonly lineNow: (line: number) => number | undefined;
}

/** A model's prose as it reads where the code is now. Undefined when it names a line that cannot be followed. */
export function reword(text: string, { from, to, lineNow }: Move): string | undefined {
  const base = posix.basename(from);
  const isOwn = (before: string): boolean =>
    !before.endsWith(':') || [from, base].includes(before.slice(0, -1));
  const named = [...text.matchAll(LINE_NUMBERS)].flatMap(([, before = '', numbers = '']) =>
    isOwn(before) ? (numbers.match(/\d+/g) ?? []) : [],
  );
  if (named.some((line) => lineNow(Number(line)) === undefined)) return undefined;
  const renumbered = text.replace(LINE_NUMBERS, (whole, before: string, numbers: string) =>
    isOwn(before) ? before + numbers.replace(/\d+/g, (line) => String(lineNow(Number(line)))) : whole,
  );
  if (from === to) return renumbered;
  const names = new RegExp(`(?<![\\w/.-])(${RegExp.escape(from)}|${RegExp.escape(base)})(?![\\w-])`, 'g');
  return renumbered.replace(names, (name) => (name === from ? to : posix.basename(to)));
}

import type { Secret, Span } from '../secret.js';
import { looksRandom } from '../values/randomness.js';

const ARMOUR = /-{4,5} ?(BEGIN|END) ([A-Z0-9 ]{1,40}?) ?-{4,5}/g;
const BASE64_RUN = /[A-Za-z0-9/=][A-Za-z0-9+/=]*/g;
/** The fields that an encrypted or a PGP key has before its data. */
const FIELDS =
  /^(?:[^A-Za-z0-9]{1,80}(?:Proc-Type|DEK-Info|Version|Comment): [^\n"]{0,120}?(?= {2}|["\r\n])){0,4}/;

/** Shorter runs are words of code, unless they end a key. */
const LINE_OF_KEY = 32;
/** What lies between two lines of a key in source code: quotes, operators, indentation and comment marks. */
const GLUE = 120;

/**
 * Marks the data of private keys and leaves the code around it, so that armour lines cannot hide code from a
 * review. A hunk may show a key without its beginning, its end, or both.
 */
export function findPrivateKeys(text: string): Secret[] {
  const armours = [...text.matchAll(ARMOUR)];
  if (armours.length === 0) return keyWithoutArmour(text);
  const secrets: Secret[] = [];
  armours.forEach((armour, index) => {
    if (!isPrivate(armour)) return;
    const previous = armours[index - 1];
    let spans: Span[] = [];
    if (armour[1] === 'BEGIN') {
      spans = dataAfter(text, endOf(armour), armours[index + 1]);
    } else if (previous?.[1] !== 'BEGIN' || !isPrivate(previous)) {
      spans = dataBefore(text, previous ? endOf(previous) : 0, armour.index);
    }
    if (spans.some((span) => isRandom(text.slice(span.start, span.end))))
      secrets.push({ kind: 'private key', confidence: 'likely', spans });
  });
  return secrets;
}

function dataAfter(text: string, armourEnd: number, next: RegExpExecArray | undefined): Span[] {
  const end = next?.index ?? text.length;
  const start = armourEnd + (FIELDS.exec(text.slice(armourEnd, end))?.[0].length ?? 0);
  const runs = runsIn(text, start, end);
  const closing = next?.[1] === 'END' ? lastLines(text, runs, end) : [];
  const spans: Span[] = [];
  for (const run of runs) {
    if (run.start - (spans.at(-1)?.end ?? start) > GLUE && !(next?.[1] === 'END' && isData(text, run)))
      continue;
    if (isLong(run) || closing.includes(run)) spans.push(run);
  }
  return spans;
}

function dataBefore(text: string, start: number, end: number): Span[] {
  const runs = runsIn(text, start, end);
  const closing = lastLines(text, runs, end);
  const spans: Span[] = [];
  for (const run of runs.toReversed()) {
    if ((spans.at(-1)?.start ?? end) - run.end > GLUE) break;
    if (isLong(run) || closing.includes(run)) spans.push(run);
  }
  return spans.reverse();
}

/** The short last line of a key, and PGP's checksum after it, but not the `write(` that may surround them. */
function lastLines(text: string, runs: readonly Span[], armourStart: number): Span[] {
  const tail = runs.slice(runs.findLastIndex(isLong) + 1).filter(({ end }) => armourStart - end <= GLUE);
  const isCode = ({ start, end }: Span): boolean =>
    /^(?:[a-z]+|.{1,2})$/.test(text.slice(start, end)) || /[(.]/.test(text.charAt(end));
  return tail.filter((run) => !isCode(run)).slice(-2);
}

/** Nothing but full lines of PEM or OpenSSH data: the middle of a key, or of a certificate. */
function keyWithoutArmour(text: string): Secret[] {
  const spans: Span[] = [];
  for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
    if (line.startsWith('@@')) continue;
    const data = runsIn(text, index, index + line.length).find((run) => isData(text, run));
    if (!data || data.end - data.start > 76) return [];
    spans.push(data);
  }
  // A line that starts with a plus sign seems one shorter.
  const full = spans.filter(({ start, end }) => [63, 64, 69, 70].includes(end - start));
  return spans.length >= 3 && full.length >= spans.length - 1
    ? [{ kind: 'possible private key', confidence: 'likely', spans }]
    : [];
}

function runsIn(text: string, start: number, end: number): Span[] {
  return [...text.slice(start, end).matchAll(BASE64_RUN)].map(({ 0: run, index }) => ({
    start: start + index,
    end: start + index + run.length,
  }));
}

function isLong({ start, end }: Span): boolean {
  return end - start >= LINE_OF_KEY;
}

function isData(text: string, span: Span): boolean {
  const run = text.slice(span.start, span.end);
  return isLong(span) && /[a-z]/.test(run) && (run.match(/[A-Z]/g)?.length ?? 0) >= run.length / 6;
}

/** Code that parses keys has armour lines too, with long names near them. */
function isRandom(run: string): boolean {
  return (
    run.length >= 12 &&
    /[a-z]/.test(run) &&
    /[A-Z]/.test(run) &&
    (looksRandom(run) || /^MI[GI]|^MC4C|AAAA/.test(run))
  );
}

function isPrivate(armour: RegExpExecArray): boolean {
  return armour[2]?.includes('PRIVATE KEY') ?? false;
}

function endOf(armour: RegExpExecArray): number {
  return armour.index + armour[0].length;
}

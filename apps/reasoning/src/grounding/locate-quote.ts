import type { DiffLine, Side } from '@precedent/contracts';
import { linesOn, type SideLine } from '../change/source-file.js';

/** A shorter fragment, or a lone bracket, stands in too many places to say which one is meant. */
const TELLING_FRAGMENT = 6;

export interface Claim {
  readonly quote: string;
  readonly line: number;
  readonly side: Side;
}

export interface Location {
  readonly side: Side;
  readonly line: number;
  readonly endLine: number;
  /** The file's own lines, whatever the model made of them. */
  readonly lines: readonly SideLine[];
  /** Whether the quote covers these lines from end to end. */
  readonly whole: boolean;
}

/** The quote decides the line. The claimed line and side only choose among the places where it stands. */
export function locateQuote(rows: readonly DiffLine[], claim: Claim): Location | undefined {
  for (const reading of readingsOf(claim.quote)) {
    const squeezed = reading.map(squeeze);
    const places = (['new', 'old'] as const)
      .flatMap((side) => placesOf(squeezed, side, linesOn(side, rows)))
      .filter((place) => covers(place, claim) || isTelling(squeezed, place));
    const [best] = places.sort((a, b) => compare(merits(b, claim, reading), merits(a, claim, reading)));
    if (best) return best;
  }
  return undefined;
}

export function squeeze(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}

/** The quote as written, then without what models add to one: a gutter, a diff marker, backticks. */
function readingsOf(quote: string): string[][] {
  const readings = [
    quote,
    quote.replace(/^\s*[+-]?\d+\| ?/gm, ''),
    quote.replace(/^[+-]/gm, ''),
    quote.trim().replace(/^```.*\n|^`|\n```$|`$/g, ''),
  ];
  return [...new Set(readings)]
    .map((reading) => reading.split('\n').filter((line) => line.trim()))
    .filter((lines) => lines.length > 0);
}

function placesOf(quote: readonly string[], side: Side, file: readonly SideLine[]): Location[] {
  const filled = file.map((row, index) => ({ text: squeeze(row.text), index })).filter(({ text }) => text);
  return filled.flatMap((first, start) => {
    if (!quote.every((wanted, at) => fits(filled[start + at]?.text ?? '', wanted, at, quote.length)))
      return [];
    const matched = filled.slice(start, start + quote.length);
    const lines = file.slice(first.index, (matched.at(-1) ?? first).index + 1);
    const line = lines[0]?.line ?? 0;
    const endLine = lines.at(-1)?.line ?? 0;
    // A patch has gaps between its hunks, and unchanged lines belong to the new side.
    if (endLine - line !== lines.length - 1) return [];
    if (side === 'old' && !lines.some((row) => row.changed)) return [];
    return { side, line, endLine, lines, whole: matched.every(({ text }, at) => text === quote[at]) };
  });
}

/** A quote may begin and end in the middle of a line. */
function fits(text: string, wanted: string, at: number, count: number): boolean {
  if (count === 1) return text.includes(wanted);
  if (at === 0) return text.endsWith(wanted);
  return at === count - 1 ? text.startsWith(wanted) : text === wanted;
}

function covers(place: Location, claim: Claim): boolean {
  return place.line <= claim.line && claim.line <= place.endLine;
}

function isTelling(quote: readonly string[], place: Location): boolean {
  const text = quote.join('');
  return /[\p{L}\p{N}]/u.test(text) && (place.whole || text.length >= TELLING_FRAGMENT);
}

/** Indentation included, since it often tells two otherwise equal lines apart. */
function isVerbatim(quote: readonly string[], { lines }: Location): boolean {
  return lines
    .filter(({ text }) => text.trim())
    .every(({ text }, at) => text.trimEnd() === quote[at]?.trimEnd());
}

function merits(place: Location, claim: Claim, quote: readonly string[]): number[] {
  const changed = place.lines.some((row) => row.changed);
  const distance = Math.abs(place.line - claim.line);
  return [
    place.side === claim.side,
    covers(place, claim),
    isVerbatim(quote, place),
    changed,
    place.whole,
    -distance,
  ].map(Number);
}

function compare(a: readonly number[], b: readonly number[]): number {
  return a.map((merit, index) => merit - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

import { firstEndingAfter, type Secret, type Span } from './secret.js';

/** Some lines of a text, joined, and the way back to their offsets in it. */
export interface Excerpt {
  text: string;
  /** Moves secrets that were found in the excerpt to their places in the whole text. */
  placed: (secrets: readonly Secret[]) => Secret[];
}

/** A word with a digit or an `@` in it, from this length on, may be a token, a password or an address with one. */
const WORD = 8;
/** So may this many letters in a row. */
const LETTERS = 16;

/**
 * The lines on which a secret could be known by its shape alone. They are about one in six, and the rules
 * of shape are many, so this one pass saves most of a scan's time.
 */
export function denseLines(text: string): Excerpt {
  const lines = spansOfDenseLines(text);
  let offset = 0;
  const moved = lines.map(({ start, end }) => {
    offset += end - start;
    return { end: offset, shift: end - offset };
  });
  const move = ({ start, end }: Span): Span => {
    const shift = firstEndingAfter(moved, start)?.shift ?? 0;
    return { start: start + shift, end: end + shift };
  };
  return {
    text: lines.map(({ start, end }) => text.slice(start, end)).join(''),
    placed: (secrets) => secrets.map((secret) => ({ ...secret, spans: secret.spans.map(move) })),
  };
}

/** Each takes in its line break. */
function spansOfDenseLines(text: string): Span[] {
  const lines: Span[] = [];
  let [lineStart, wordStart, lettersStart, lastMark] = [0, 0, 0, -1];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 32) {
      wordStart = lettersStart = at + 1;
      if (code === 10) lineStart = at + 1;
      continue;
    }
    if ((code | 32) < 97 || (code | 32) > 122) {
      lettersStart = at + 1;
      if ((code >= 48 && code <= 57) || (code === 64 && at > wordStart)) lastMark = at;
    }
    if (at + 1 - lettersStart < LETTERS && (lastMark < wordStart || at + 1 - wordStart < WORD)) continue;
    const end = text.indexOf('\n', at) + 1 || text.length;
    lines.push({ start: lineStart, end });
    lineStart = wordStart = lettersStart = end;
    at = end - 1;
  }
  return lines;
}

import { firstEndingAfter, type Secret, type Span } from './secret.js';

/** Some lines of a text, joined, and the way back to their offsets in it. */
export interface Excerpt {
  text: string;
  /** Moves secrets that were found in the excerpt to their places in the whole text. */
  placed: (secrets: readonly Secret[]) => Secret[];
}

/** A digit or an `@` in a word of eight characters, as a token, a password or an address with one has. */
const MARKED_WORD = /[\d@]\S{0,7}(?<=\S{8}).*/g;
/** A token with no digit: many letters with capitals close together, or a long run after a vendor's prefix. */
const ODD_LETTERS = /[A-Z][a-z]?[A-Z][A-Za-z]{0,14}(?<=[A-Za-z]{16}).*|_[A-Za-z]{20}.*/g;

/**
 * The lines on which a secret could be known by its shape alone. They are about one in ten, and the rules
 * of shape are many, so picking them out saves most of a scan's time.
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

/** In order. Each takes in its line break. */
function spansOfDenseLines(text: string): Span[] {
  const hits = [MARKED_WORD, ODD_LETTERS].flatMap((pattern) =>
    Array.from(text.matchAll(pattern), ({ index }) => index),
  );
  const lines: Span[] = [];
  for (const at of hits.sort((a, b) => a - b)) {
    if (at < (lines.at(-1)?.end ?? 0)) continue;
    lines.push({ start: text.lastIndexOf('\n', at) + 1, end: text.indexOf('\n', at) + 1 || text.length });
  }
  return lines;
}

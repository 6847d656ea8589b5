import stringWidth from 'string-width';

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const graphemes = new Intl.Segmenter();

/**
 * Breaks text at spaces into lines of at most `width` columns, keeping its own line breaks. A word that is
 * longer stays whole, so that a path or an address can still be copied, unless it is in a script without spaces.
 */
export function wrap(text: string, width: number): string[] {
  return text.split('\n').flatMap((line) => wrapLine(expandTabs(line), width));
}

function wrapLine(line: string, width: number): string[] {
  const lines: string[] = [];
  let current = '';
  let used = 0;
  for (const [spaced] of line.trimEnd().matchAll(/ *[^ ]+/g)) {
    for (const word of UNSPACED_SCRIPT.test(spaced) ? split(spaced) : [spaced]) {
      const columns = stringWidth(word);
      if (current !== '' && used + columns > width) {
        lines.push(current.trimEnd());
        current = word.trimStart();
        used = stringWidth(current);
      } else {
        current += word;
        used += columns;
      }
    }
  }
  return [...lines, current];
}

/** Cuts code into rows of at most `width` columns. An ellipsis stands for what `maxRows` leaves out. */
export function fold(code: string, width: number, maxRows: number): string[] {
  const rows: string[] = [];
  let current: string[] = [];
  let used = 0;
  for (const { segment } of graphemes.segment(expandTabs(code))) {
    const columns = stringWidth(segment);
    if (used + columns > width) {
      if (rows.length === maxRows - 1) return [...rows, `${current.slice(0, -1).join('')}…`];
      rows.push(current.join(''));
      current = [];
      used = 0;
    }
    current.push(segment);
    used += columns;
  }
  return [...rows, current.join('')];
}

function split(word: string): string[] {
  return Array.from(graphemes.segment(word), ({ segment }) => segment);
}

function expandTabs(text: string): string {
  return text.replaceAll('\t', '    ');
}

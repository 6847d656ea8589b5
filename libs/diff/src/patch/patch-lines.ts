import { splitLines } from '../text.js';

/* eslint-disable no-control-regex -- colour codes start with ESC */
const COLOUR = /\x1b\[[\d;]*[mK]/g;
const COLOURED_HEADER = /^\x1b\[[\d;]*m(?:diff |--- |@@ )/;
/* eslint-enable no-control-regex */

const HEADER = /^([ \t>]{0,40})(?:diff --(?:git|cc|combined) |@@ -\d)/;

/** Undoes what terminals, editors and mail programs do to a whole patch. Line numbers stay as they were. */
export function patchLines(text: string): string[] {
  return unindented(uncoloured(splitLines(text.includes('\n') ? text : text.replaceAll('\r', '\n'))));
}

/** A header or a message, without colour and without the no-break spaces of text copied from a web page. */
export function plain(line: string): string {
  const text = line.includes('\x1b') ? line.replace(COLOUR, '') : line;
  // Beside ordinary spaces, they are part of a name.
  return text.includes(' ') ? text : text.replaceAll('\u00a0', ' ');
}

/** Only when the headers are coloured: otherwise the codes belong to a file, such as a terminal snapshot. */
function uncoloured(lines: string[]): string[] {
  if (!lines.some((line) => COLOURED_HEADER.test(line))) return lines;
  // Git closes a colour before the CR of a CRLF line, and highlights the CR of an added one.
  return lines.map((line) => splitLines(line.replace(COLOUR, ''))[0] ?? '');
}

/** Only when no diff starts at the margin: otherwise an indented one is a quotation in a commit message. */
function unindented(lines: string[]): string[] {
  let indent: string | undefined;
  for (const line of lines) {
    const found = HEADER.exec(line)?.[1];
    if (found === '') return lines;
    indent ??= found;
  }
  if (indent === undefined) return lines;
  const { length } = indent;
  const blank = indent.trimEnd();
  return lines.map((line) => (line.startsWith(indent) || line === blank ? line.slice(length) : line));
}

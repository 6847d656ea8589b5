import type { NumberedLine } from '@precedent/diff';

/** Inside a JSON string these quotes would be escaped. Format 3 calls a code cell's source `input`. */
const CELL_KEY = /"(?:cell_type|source|input)"\s*:/;
const OPENS_SOURCE = /"(?:source|input)"\s*:\s*(?:\[|$)/;
const ENDS_SOURCE = /^\s*(?:[\]{}]|"[^"\\]*"\s*:)/;
/** Anything else, such as a conflict marker, breaks the notebook and is worth seeing. */
const JSON_LINE = /^\s*(?:["{}[\]\d-]|true|false|null)/;

/**
 * The numbers of the lines that hold outputs, metadata or punctuation, among consecutive lines of a notebook. It
 * goes by lines, since a patch shows no whole document to parse. What may be the middle of a cell counts as code.
 */
export function linesBesideCode(lines: readonly NumberedLine[]): number[] {
  let inSource = true;
  return lines.flatMap(({ line, text }) => {
    if (CELL_KEY.test(text)) {
      inSource = OPENS_SOURCE.test(text);
      return [];
    }
    inSource &&= !ENDS_SOURCE.test(text);
    return !inSource && JSON_LINE.test(text) ? line : [];
  });
}

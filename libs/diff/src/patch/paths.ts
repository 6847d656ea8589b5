import { posix } from 'node:path';
import { decodeText } from '../text.js';

const QUOTED = /^"((?:[^"\\]|\\.)*)"/;
const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** What follows a name when the tab before it has become spaces: a date in either style, or a revision. */
const STAMP =
  / (?:\d{4}-\d\d-\d\d[ T]\d\d:|[A-Z][a-z]{2} [A-Z][a-z]{2} [ \d]\d \d\d:|\((?:revision \d+|working copy|nonexistent)\))/;

/** `diff -N` dates a missing file at the epoch, in local time. */
const MISSING =
  /^(?:1970-01-01 |1969-12-31 |Thu Jan [ 0]1 .* 1970|Wed Dec 31 .* 1969|\((?:nonexistent|revision 0)\))/;

export interface Label {
  name: string;
  /** The file does not exist on this side. */
  missing: boolean;
}

/** Reads what follows `---` or `+++`. Git writes no dates, so in its patches only a tab ends a name. */
export function parseLabel(text: string, dated: boolean): Label {
  const tab = text.indexOf('\t');
  const stamp = dated ? text.search(STAMP) : -1;
  const end = tab >= 0 ? tab : stamp >= 0 ? stamp : text.length;
  const name = unquote(tab >= 0 ? text.slice(0, end) : text.slice(0, end).trimEnd());
  return { name, missing: name === '/dev/null' || MISSING.test(text.slice(end).trim()) };
}

/** Undoes git's C-style quoting, in which each octal escape is one byte. */
export function unquote(name: string): string {
  const inner = QUOTED.exec(name)?.[1];
  if (inner === undefined) return name;
  const bytes = Buffer.from(inner)
    .toString('latin1')
    .replace(/\\([0-3][0-7]{2}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  const decoded = decodeText(Buffer.from(bytes, 'latin1'));
  // A name that is not UTF-8 keeps its escapes, or two such names could read the same.
  return decoded && decoded.garbledLine === undefined ? decoded.text : inner;
}

/** Splits the names of a `diff --git` line. Spaces are not quoted, so it relies on both naming one file. */
export function splitNames(text: string): [string, string] {
  const at = separatorIn(text);
  return at < 0 ? [text, text] : [unquote(text.slice(0, at)), unquote(text.slice(at + 1))];
}

function separatorIn(text: string): number {
  const quoted = QUOTED.exec(text);
  if (quoted) return quoted[0].length;
  if (text.endsWith('"')) return text.indexOf(' "');
  const middle = (text.length - 1) / 2;
  if (text[middle] === ' ' && text.endsWith(text.slice(0, middle))) return middle;
  const slash = text.indexOf('/');
  for (let at = text.indexOf(' ', slash); at >= 0; at = text.indexOf(' ', at + 1)) {
    if (text.endsWith(text.slice(slash, at))) return at;
  }
  return text.includes(' b/') ? text.indexOf(' b/') : text.indexOf(' ');
}

/** The path that two names of one file share, whatever their prefixes: `a/` and `b/`, two folders, or none. */
export function sharedPath(oldName: string, newName: string): string {
  if (oldName === '/dev/null') return tidyPath(newName.replace(/^b\//, ''));
  if (newName === '/dev/null') return tidyPath(oldName.replace(/^a\//, ''));
  if (oldName.startsWith('a/') && newName.startsWith('b/')) return tidyPath(newName.slice(2));
  const oldParts = oldName.split('/');
  const newParts = newName.split('/');
  let shared = 0;
  while (shared < newParts.length && oldParts.at(-1 - shared) === newParts.at(-1 - shared)) shared++;
  if (shared > 0) return tidyPath(newParts.slice(-shared).join('/'));
  // Of `main.c` and `main.c.new`, or `main.c.orig` and `main.c`, the shorter is the file.
  return tidyPath(newName.startsWith(`${oldName}.`) ? oldName : newName);
}

/** Relative and without `..`, so that `vendor/../src/a.ts` cannot pass for vendored code. */
export function tidyPath(path: string): string {
  return posix.normalize(`/${path}`).slice(1);
}

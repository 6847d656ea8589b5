import type { FileTraits } from '../file-traits.js';
import { lineAfter, matchAt } from '../lines.js';
import { mentionsSecret } from './names.js';
import { looksRandomAlone } from './randomness.js';

/** A literal, without its quotes. */
export interface Value {
  text: string;
  start: number;
  /** Where reading goes on, after any closing quote. */
  next: number;
}

/** The second form is a string within a string, as in `"{\"token\":\"…\"}"`, and the third is Ruby's. */
const QUOTED =
  /(?:[bruflnel@$]|u8|~[sc]|r#)?(?:(?<quote>"""|'''|["'`])(?<plain>(?:\\.|''(?=[\w!-&])|(?!\k<quote>)[^\\\n]){0,4096})\k<quote>|(?<escaped>\\"|&quot;)(?<inner>(?:(?!\k<escaped>)[^"\n]){0,512})\k<escaped>|%q\((?<percent>[^)\n]{1,512})\))/iy;
const LONGEST_WORD = 160;
const WORD = /[^\s\0]{1,160}/y;
const LONG_KEY = /[\w+/.~-]+={0,2}/y;
const REST_OF_LINE = /[^\r\n]*/y;
/** The next field of a query or a connection string, a closing tag, or the end of the string around the value. */
const END_OF_FIELD = /(?:&amp;|[&;,])[A-Za-z_][\w.-]{0,30}=(?!=|$)|;[A-Z][a-z]+$|<\/|\]\]>|\\?["'`](?!\w)/;

/** An alias, or a tag such as `!Ref`. */
export const YAML_REFERENCE = /^(?:\*[a-z][\w-]*$|![A-Za-z]\w*(?: |$))/;

export function readQuoted(text: string, at: number): Value | undefined {
  const match = matchAt(QUOTED, text, at);
  if (!match?.groups) return undefined;
  const { quote, plain, escaped = ')', inner, percent = '' } = match.groups;
  const next = at + match[0].length;
  const value = plain ?? inner ?? percent;
  return { text: value, start: next - (quote ?? escaped).length - value.length, next };
}

/** A value without quotes that ends at white space, or where the text around it goes on. */
export function readWord(text: string, at: number): Value | undefined {
  const run = matchAt(WORD, text, at)?.[0] ?? '';
  const end = run.search(END_OF_FIELD);
  const isCutShort = end < 0 && run.length === LONGEST_WORD;
  const word = isCutShort
    ? (matchAt(LONG_KEY, text, at)?.[0] ?? '')
    : run.slice(0, end < 0 ? undefined : end);
  return valueAt(at, withoutClosers(word));
}

/** The value of a setting that has its line to itself, and so may hold spaces and any punctuation. */
export function readRestOfLine(text: string, at: number): Value | undefined {
  const line = matchAt(REST_OF_LINE, text, at)?.[0] ?? '';
  const end = line.search(/\s(?:[#;]|\/\/|\\$)/);
  return valueAt(
    at,
    line
      .slice(0, end < 0 ? undefined : end)
      .trimEnd()
      .replace(/[,;]$/, ''),
  );
}

/** A word of a command line. */
export function readArgument(text: string, at: number): Value | undefined {
  return readQuoted(text, at) ?? readWord(text, at);
}

/** Whether a word without quotes is an identifier, a type or the start of an expression. */
export function isCode(source: string, { text, next }: Value, syntax: FileTraits['syntax']): boolean {
  if (/^[\w$.:>&*!@?-]*[([<{]/.test(text) && !/\w{16}/.test(text) && !/^\w{1,3}[&*!@?]/.test(text))
    return true;
  if (/^[*!@$&]{0,2}[A-Za-z_]\w{0,24}(?:(?:[?!]?\.|::|->)[A-Za-z_]\w{0,40})+(?:\W|$)/.test(text)) return true;
  if (
    (text.match(/[A-Za-z\d+/]{12,}/g) ?? []).some(
      (run) => looksRandomAlone(run) || /^[\da-f]{16,}$/i.test(run),
    )
  )
    return source.charAt(next) === '(' || /^\w+\(/.test(text);
  if (/^[\da-f]{8}-[\da-f-]{27}$/i.test(text)) return false;
  if (!/\d/.test(text) || /^[\d.]+$/.test(text) || /^\s*[({=?|+]/.test(lineAfter(source, next))) return true;
  if (/^[*!@$&]{0,2}[A-Za-z_]\w*$/.test(text)) return syntax === 'code' || mentionsSecret(text);
  return syntax === 'code' && /[,;=()[\]{}|]|&&|^\W/.test(text);
}

/** Drops the punctuation of a sentence or a list, and brackets that were opened before the word. */
function withoutClosers(word: string): string {
  if (word.endsWith('...')) return word;
  const closers = /[([{]/.test(word) ? ',;.\\' : ',;.\\)]}';
  let end = word.length;
  while (end > 0 && closers.includes(word.charAt(end - 1))) end--;
  return word.slice(0, end);
}

function valueAt(start: number, text: string): Value | undefined {
  return text === '' ? undefined : { text, start, next: start + text.length };
}

import type { FileTraits } from '../../file-traits.js';
import { lineAfter, matchAt, skip } from '../../lines.js';
import { isCode, readRestOfLine, readWord, YAML_REFERENCE, type Value } from '../../values/read-value.js';
import { direct, near, type Candidate, type Name } from './candidate.js';
import { inExpression, isInString, readLiteral } from './expression.js';
import { valuesBelow, valuesInRecord } from './records.js';

const STARTS_LINE = /^[ \t+#;-]*(?:export |ENV |ARG |set |\/\/\S*:)?$/;
/** A call, an index or a property, which is code even where a setting's value would stand. */
const PLAINLY_CODE = /^[\w.]+[([](?:["'\w.]*[\])]?)$|^[a-z_]+(?:\.[A-Za-z_]+)+$/;
/** Nothing more on the line, or the start of a YAML block, a here-document or a long string. */
const OPENS_BLOCK = /^(?:[|>][+-]?|<<[-~]?["']?\w+["']?|"{3}|'{3}|`|!\w+ \|)?\s*$/;

/** The value that starts at `at`, after `=`, `:` or their like. `before` is what precedes the name on its line. */
export function afterAssignment(
  text: string,
  name: Name,
  before: string,
  at: number,
  file: FileTraits,
): Candidate[] {
  const rest = lineAfter(text, at);
  // The quote closes the string that holds the name, as in `"password=" + password`.
  if (/^["'`]\s*(?:[+,);]|\.\s|$)/.test(rest) && isInString(before, rest.charAt(0))) return [];
  const quoted = readLiteral(text, at);
  const isKeyBelow = quoted && quoted.start > at + rest.length && /^\s*:/.test(lineAfter(text, quoted.next));
  if (quoted && !isKeyBelow && !/^(?:"""|''')\s*$/.test(rest)) return direct(quoted);
  if (OPENS_BLOCK.test(rest)) {
    const below = valuesBelow(text, at + rest.length, before).filter(
      (value) => file.syntax === 'config' || !isCode(text, value, file.syntax),
    );
    return [
      ...direct(...valuesInRecord(text, name, before, file)),
      ...(rest.trim() === '' ? near(...below) : direct(...below)),
    ];
  }
  // Outside code, a generated password may start with a bracket too.
  if (/^[{[]/.test(rest) && (file.syntax === 'code' || !/^[^\s"']{9,}\s*$/.test(rest)))
    return [...direct(...valuesInRecord(text, name, before, file)), ...inExpression(text, at)];
  return [...unquoted(text, name, before, at, file), ...inExpression(text, at)];
}

function unquoted(
  text: string,
  name: Name,
  before: string,
  at: number,
  { syntax, path }: FileTraits,
): Candidate[] {
  // The default in `${NAME:-default}` or `${name:default}`.
  if (before.endsWith('${')) {
    const start = skip(/[-=]?/y, text, at);
    const fallback = matchAt(/[^?+}\n][^}\n]{0,200}(?=\})/y, text, start)?.[0] ?? '';
    return direct({ text: fallback, start, next: start + fallback.length });
  }
  const start = skip(/(?:&\w{1,40} |!!?(?:str|unsafe|binary) )?/y, text, at);
  const isTight = text.charAt(name.end) === '=' && at === name.end + 1;
  const isVariable = isTight && !/[a-z]/.test(name.text);
  const hasOwnLine = STARTS_LINE.test(before);
  // A comment may be prose, so there only the first word counts.
  if (hasOwnLine && syntax === 'config' && !/[#;]/.test(before)) {
    const value = readRestOfLine(text, start);
    if (!value || (text.charAt(name.end) === ':' && YAML_REFERENCE.test(value.text))) return [];
    const isCommand = isTight && /\.ya?ml/.test(path) && value.text.includes(' ');
    return direct(isCommand ? readWord(text, start) : value);
  }
  const whole = hasOwnLine && isVariable && syntax !== 'code' ? readRestOfLine(text, start) : undefined;
  const value = whole && !whole.text.includes(' ') ? whole : readWord(text, start);
  if (!value) return [];
  const isMeantAsIs =
    isWrittenAsSetting(before, name, isTight, syntax) || isNoted(text, name, before, value, { syntax, path });
  return (isMeantAsIs && !PLAINLY_CODE.test(value.text)) || !isCode(text, value, syntax) ? direct(value) : [];
}

/** A note or a comment has no identifiers in it, so the one word that ends its line is the password. */
function isNoted(
  text: string,
  name: Name,
  before: string,
  value: Value,
  { syntax, path }: Pick<FileTraits, 'syntax' | 'path'>,
): boolean {
  const isComment = /^\s*(?:#|\/\/|--) [\w ]*$/.test(before) && text.charAt(name.end) === ':';
  const isProse = syntax === 'code' ? isComment : path !== '';
  const endsLine = lineAfter(text, value.next).trim() === '';
  return isProse && endsLine && name.role === 'password' && /^[a-z]+$|\d/.test(value.text);
}

/** Whether a word without quotes is meant as it stands, as in a command, a query or a connection string. */
function isWrittenAsSetting(
  before: string,
  name: Name,
  isTight: boolean,
  syntax: FileTraits['syntax'],
): boolean {
  if (/\{\{[^}]*$/.test(before)) return false;
  if (syntax === 'config' || syntax === 'shell') return isTight || !/#|^[\s+]*[A-Z][a-z]+ /.test(before);
  if (!isTight) return false;
  if (
    name.text.startsWith('-') ||
    /(?:[?&]|; ?)$/.test(before) ||
    isInString(before, '"') ||
    isInString(before, "'")
  )
    return true;
  return (
    syntax === 'text' && (!/[a-z]/.test(name.text) || (/\w=\w+[ ,]$/.test(before) && !before.includes('(')))
  );
}

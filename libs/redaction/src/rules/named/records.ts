import type { FileTraits } from '../../file-traits.js';
import { lineAfter, matchAt } from '../../lines.js';
import type { Secret, Span } from '../../secret.js';
import { secretIn } from '../../values/judge.js';
import { kindOf, roleOf } from '../../values/names.js';
import {
  isCode,
  YAML_REFERENCE,
  readQuoted,
  readRestOfLine,
  readWord,
  type Value,
} from '../../values/read-value.js';

/** How far apart a record's name and its value may be. */
const REACH = 500;
/** What comes before a name that labels a record: `name: `, `<key>`, `"ParameterKey": "`, `variable "`. */
const LABEL =
  /(?:(?:name|key|id|variable|param(?:eter)?|var|env)\\?["']?\s*[:=>]\s*|\b(?:variable|output|resource "\w+") )\\?["']?[\w/:]*$/i;
const VALUE_FIELD =
  /(?<![\w-])(?:(?:parameter_?|default_?|current_?|string_?|secure_?)?value|(?:env-?)?default|secret_?(?:string|data)|plaintext)\\?["']?[ \t]*[:=>][ \t]*|<\/key>\s*<string>/i;
/** Where the next record starts, or this one ends. */
const BOUNDARY =
  /\0|\/>|valueFrom|(?<![\w/-])(?:name|key|ParameterKey)\\?["']?[ \t]*[:=>]|\n\}|\}[ \t]*[,\]]|\n[ \t]*\n\S/i;
const LINE = /\r?\n([ \t]*)([^\r\n\0]*)/y;
const SECRET_DATA = /:(?<=^([ \t]{0,40})"?(data|stringData|secrets|passwords|credentials)"?:) ?\{?[ \t]*$/gm;
const ENTRY = /^"?([\w.-]+)"?: +/;

/** The value that a record holds in another field than its name, as Kubernetes, Terraform and XML do. */
export function valuesInRecord(text: string, name: Span, before: string, { syntax }: FileTraits): Value[] {
  const isLabel = LABEL.test(before.slice(-60));
  if (!isLabel && !/^["']?\s*[:=]\s*(?:\{|$)/.test(lineAfter(text, name.end))) return [];
  const rest = withinIndentation(text.slice(name.end, name.end + REACH), before, isLabel);
  const field = VALUE_FIELD.exec(rest);
  if (field && !BOUNDARY.test(rest.slice(0, field.index)))
    return fieldAt(text, name.end + field.index + field[0].length, syntax);
  const above = isLabel ? fieldAbove(text, name.start) : undefined;
  return above === undefined ? [] : fieldAt(text, above, syntax);
}

/** The lines of a YAML block, a list or a here-document that follows `from`, the end of a line. */
export function valuesBelow(text: string, from: number, before: string): Value[] {
  const values: Value[] = [];
  for (const { line, start } of linesBelow(text, from, indentationOf(before) - 1, 20)) {
    const at = start + (line.startsWith('- ') ? 2 : 0);
    const value = readQuoted(text, at) ?? readRestOfLine(text, at);
    if (!value || /[:=]\s|:$|^[A-Z]{3,8}$|^[-#!<]/.test(text.slice(at, start + line.length))) break;
    values.push(value);
  }
  return values;
}

/** The entries of a map that exists to hold secrets, such as a Kubernetes Secret's data, whatever their names. */
export function findSecretMaps(text: string): Secret[] {
  const secrets: Secret[] = [];
  let done = 0;
  for (const { 0: heading, 1: indentation = '', 2: field = '', index } of text.matchAll(SECRET_DATA)) {
    const isManifest = field === 'stringData' || (field === 'data' && isInSecretManifest(text, index));
    if (index < done || (field === 'data' && !isManifest)) continue;
    for (const { line, start } of linesBelow(text, index + heading.length, indentation.length, Infinity)) {
      done = start;
      const [entry, name = ''] = ENTRY.exec(line) ?? [];
      if (entry === undefined || /user|host|port|name|url|type|\.crt$|\.pub$/i.test(name)) continue;
      const value = readQuoted(text, start + entry.length) ?? readRestOfLine(text, start + entry.length);
      const role = isManifest ? 'secret' : 'hint';
      if (!roleOf(name) || isManifest) secrets.push(...secretIn(value, role, 'direct', kindOf(name)));
    }
  }
  return secrets;
}

function isInSecretManifest(text: string, at: number): boolean {
  const above = text
    .slice(Math.max(0, at - REACH), at)
    .split(/^---|\0/m)
    .at(-1);
  const below = text.slice(at, at + 4 * REACH).split(/^---|\0/m)[0];
  return /\bkind"?: *["']?Secret\b/.test(`${above}${below}`);
}

/** Some tools write fields in an order that puts the value first. */
function fieldAbove(text: string, nameStart: number): number | undefined {
  const from = Math.max(0, nameStart - 200);
  const field = /(?:- |\{\s{0,40}"?|<\w{1,30} )value"?\s?[:=] ?(?=[^\n{}<>]*\n?[^\n{}<>-]*$)/i.exec(
    text.slice(from, nameStart),
  );
  return field ? from + field.index + field[0].length : undefined;
}

function fieldAt(text: string, at: number, syntax: FileTraits['syntax']): Value[] {
  const rest = lineAfter(text, at);
  if (/^[|>][+-]?\s*$/.test(rest)) return valuesBelow(text, at + rest.length, '').slice(0, 1);
  const quoted = readQuoted(text, at);
  if (quoted) return [quoted];
  const value = /<\/|\}\s*$/.test(rest) ? readWord(text, at) : readRestOfLine(text, at);
  if (!value || YAML_REFERENCE.test(value.text)) return [];
  return syntax === 'config' || text.charAt(at - 1) === '>' || !isCode(text, value, syntax) ? [value] : [];
}

/** Cuts `rest` before the first line that is outside the record, or starts the next item of its list. */
function withinIndentation(rest: string, before: string, isLabel: boolean): string {
  const least = indentationOf(before) + (isLabel ? 0 : 1);
  for (const { 1: indentation = '', 2: first, index } of rest.matchAll(/\n([ \t]*)(\S)/g)) {
    if (indentation.length < least || (first === '-' && indentation.length <= least))
      return rest.slice(0, index);
  }
  return rest;
}

function* linesBelow(
  text: string,
  from: number,
  indentation: number,
  most: number,
): Generator<{ line: string; start: number }> {
  for (let [at, count] = [from, 0]; count < most; count++) {
    const { 0: whole, 1: spaces = '', 2: line = '' } = matchAt(LINE, text, at) ?? [];
    if (whole === undefined || line === '' || spaces.length <= indentation) return;
    at += whole.length;
    yield { line, start: at - line.length };
  }
}

function indentationOf(before: string): number {
  return /^[ \t]*(?:- )?/.exec(before)?.[0].length ?? 0;
}

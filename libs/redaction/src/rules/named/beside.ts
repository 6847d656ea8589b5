import type { FileTraits } from '../../file-traits.js';
import { lineAfter, matchAt, skip } from '../../lines.js';
import { isCode, readArgument, readQuoted, type Value } from '../../values/read-value.js';
import { direct, loose, near, type Candidate, type Name } from './candidate.js';
import { inExpression, isInString, readLiteral } from './expression.js';

/** A call that takes a name and then its value or its default. */
const PAIR_CALL =
  /(?:env\w{0,20}|define|put|set\w{0,20}|add\w{0,20}|header|property|getOrDefault|fetch|config|option|get|flag\.\w+|fill|type)\s?[( ]\s?:?["']?#?$/i;
/** Statements in which a space is all that parts a name from its value. */
const DECLARATION =
  /(?:\b(?:ENV|ARG|[Ss]et[Ee]nv|set[xq]?(?: -\w+)?|define|def|defvar|fastcgi_param|\w*header)[ (]+[$"']?|[( {]:)$/;
const SQL_USER = /\b(?:with|encrypted|login|(?:user|role) \S+) $/i;
const SETTER =
  /(?:^|\.)(?:set|with|Set|With)[A-Z_]\w*$|\.(?:password|secret|\w+(?:Key|Secret))$|^\.?password$/;
const ELEMENT_CONTENT = /([^>]{0,200}>\s{0,80}(?:<!\[CDATA\[)?)([^<\r\n]{1,4096}?)(?:\]\]>)?\s{0,80}<\//y;
/** Leads to the next item of a list of arguments in YAML, or to the rest of a continued command. */
const NEXT_ARGUMENT = /[ \\]*\r?\n[ \t]{0,40}(?:(?<=\\\s*)|- )(?!["']?-)/y;
/** From a field's name to what a script types into it, as in `getByLabel("Password").fill(`. */
const TYPED_INTO =
  /[^\n()]{0,60}(?:\){1,2}\s{0,40}(?:\.|->)(?:fill|type|send_?keys|set_?(?:value|text)|val|value|type_?text|pressSequentially|enter_?text|set)(?:\(| ?= ?)|, with: )/iy;
const SPACES = /[ \t]{0,40}/y;
const LINKING_WORD = /(?:(?:is|was|to|ist|est|es|\\\s)\s{1,40})?/y;
const NEXT_CELL = /(?:\| {1,40})?/y;

/** The value of a name that no `=` or `:` follows. `at` is after the name's closing quote or bracket. */
export function beside(text: string, name: Name, before: string, at: number, file: FileTraits): Candidate[] {
  const typed = skip(TYPED_INTO, text, name.end);
  if (typed > name.end) return direct(readLiteral(text, typed));
  const rest = lineAfter(text, at);
  if (/^(?: [\w:-]+="[^"]*")*>/.test(rest) && /<[\w:]*$|=["']$/.test(before))
    return inElement(text, before, at);
  if (rest.startsWith(',')) return afterComma(text, name, before, at);
  if (/^\{ ?"/.test(rest)) return direct(readLiteral(text, at));
  if (rest.startsWith('(')) return inCall(text, name, at);
  if (isFlagWithValue(name) && /^[\s\\]*$/.test(rest)) {
    const next = skip(NEXT_ARGUMENT, text, at);
    return next > at ? direct(readArgument(text, next)) : [];
  }
  const isSentence = text.charAt(name.end) === '`' || (/[a-z] $/.test(before) && rest.startsWith(' or '));
  if (!isSentence && /^\s*(?:\|\||\?\?|\?:|\.|\bor\b|\| ?default|\{ ?["'])/.test(rest))
    return inExpression(text, at).filter(({ link }) => link === 'direct');
  return /^[ \t]/.test(rest) ? afterSpace(text, name, before, skip(SPACES, text, at), file) : [];
}

function inElement(text: string, before: string, at: number): Candidate[] {
  const [, opening = '', content = ''] = matchAt(ELEMENT_CONTENT, text, at) ?? [];
  const start = at + opening.length;
  const value = { text: content, start, next: start + content.length };
  const isLabel = /<(?:label|a|span|button|div|p|h\d|t[dh]|li|option) [^<]*$/.test(before);
  return isLabel ? near(value) : direct(value);
}

/** A name and its value as two arguments, which a mere list of names must not pass for. */
function afterComma(text: string, name: Name, before: string, at: number): Candidate[] {
  if (/[\])]/.test(text.charAt(at - 1))) return [];
  const value = readQuoted(text, skip(/,\s{0,80}(?:default\w{0,5}\s?[=:]\s?|<<)?/y, text, at));
  const isVariable = at === name.end && !before.endsWith(':');
  // Erlang writes a setting as `{password, "…"}`.
  if (isVariable) return before.endsWith('{') ? direct(value) : loose(value);
  const isConstantFirst = /[({]\s?["']$/.test(before) && /^[A-Z_]+$/.test(name.text);
  return PAIR_CALL.test(before) || name.text.startsWith('--') || isConstantFirst
    ? direct(value)
    : near(value);
}

function inCall(text: string, name: Name, at: number): Candidate[] {
  const value = readLiteral(text, at);
  const isOnlyArgument = value && /^[.)]/.test(lineAfter(text, value.next));
  return isOnlyArgument && SETTER.test(name.text)
    ? direct(value)
    : [...near(value), ...inExpression(text, at)];
}

function afterSpace(
  text: string,
  name: Name,
  before: string,
  from: number,
  { syntax }: FileTraits,
): Candidate[] {
  const at = skip(before.startsWith('|') ? NEXT_CELL : LINKING_WORD, text, from);
  const isQuoted = readQuoted(text, at) !== undefined;
  if (isQuoted && isInString(before + text.slice(name.start, at), text.charAt(at))) return [];
  const value = readArgument(text, at);
  if (!value || (!isQuoted && /^-|^[\w-]+=(?!=*$)/.test(value.text))) return [];
  const isPlainFile = syntax === 'config' || syntax === 'shell';
  // In a manual, a flag is followed by the words that describe it.
  if (isFlagWithValue(name) && (isQuoted || isPlainFile || !/^[A-Za-z]+[,.:]?$/.test(value.text)))
    return direct(value);
  const isDeclared = DECLARATION.test(before) && (isQuoted || syntax !== 'code');
  const isSql = isQuoted && /^password$/i.test(name.text) && SQL_USER.test(before);
  if (at === from && (isDeclared || isSql || isDirective(text, name, before, value, isPlainFile)))
    return direct(value);
  if (!isQuoted && isCode(text, value, syntax)) return [];
  // In prose, the word after "token" or "key" may be the hash of a commit.
  return name.role === 'password' || /[G-Zg-z]/.test(value.text) ? near(value) : loose(value);
}

/** A line that ends with a name and its value, as `requirepass …` does, and is no comment or message. */
function isDirective(text: string, name: Name, before: string, value: Value, isPlainFile: boolean): boolean {
  if (!/^[;)]?\s*(?:#.*)?$/.test(lineAfter(text, value.next))) return false;
  const isQuoted = value.next > value.start + value.text.length;
  if (/^[\s+]*(?:\$\{)?$/.test(before))
    return isPlainFile || isQuoted || /.(?:pass|pw|auth)$/.test(name.text);
  const isProse = /[#:"']|echo|[A-Z][a-z]+ |\b(?:the|an?|of|for|is|and|or)\b/.test(before);
  return isPlainFile && name.role === 'password' && !isProse;
}

function isFlagWithValue({ text }: Name): boolean {
  return /^--?[a-z]/i.test(text) && !/(?:no|ask|show|with|use|skip|reset)-|stdin/.test(text);
}

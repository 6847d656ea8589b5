import type { FileTraits } from '../file-traits.js';
import { lineAfter, lineBefore, matchAt, skip } from '../lines.js';
import type { Span } from '../secret.js';
import type { Link } from '../values/judge.js';
import type { Role } from '../values/names.js';
import {
  isCode,
  readArgument,
  readQuoted,
  readRestOfLine,
  readWord,
  YAML_REFERENCE,
  type Value,
} from '../values/read-value.js';
import { valuesBelow, valuesInRecord } from './records.js';

export interface Name extends Span {
  text: string;
  role: Role;
}

export interface Candidate {
  value: Value;
  link: Link;
}

/** What closes a name, as in `env["NAME"]`, `get("NAME")`, `name[]` or `**Name**`. */
const CLOSERS = /(?:\\?["'`]|&quot;|\*\*|\}(?=  ))?(?:\[\d{0,4}\]|[\])]{1,2})?/y;
const TYPE =
  /(?:\??:[ \t]?[\w&'<>[\].?| ]{1,30}?| (?:string|\[\]byte|[Aa]s String|(?:CONSTANT )?N?VARCHAR2?\(\w{1,4}\)))/
    .source;
const ASSIGNMENT = new RegExp(
  String.raw`(?:(?:${TYPE}| \{ get;[\w ;]{0,20}\})[ \t]{0,40}:?=(?![=>])|[ \t]{0,40}(?::=|=>|<-|(?:\?\??|\|\||[!=]=?)?=|:(?!:)(?:\*\*(?= ))?|：| -(?:eq|ne)(?= )))[ \t]{0,40}`,
  'y',
);
/** What may stand between `=` and a literal, and leaves it the value: a conversion, a bracket, a line break. */
const WRAPPERS =
  /(?:\s{0,80}(?:(?:new )?(?:\[\]byte|[\w.:]{0,30}(?:Secret(?:Str|String|Box)?|[Ss]tring|[Bb]ytes|Buffer|[Ee]ncode|[Dd]ecode|[Ss]ensitive|Some|Ptr|Text)(?:(?:\.|::)(?:from|of|new|valueOf))?)\(|\(|\\(?=\s)|[[{](?= ?["'][^"'\n]{1,200}["'] ?[\]}])|<<(?=")|&\w{1,40} |!!?(?:str|unsafe|binary) )){0,3}\s{0,80}/y;
/** What comes before the literal that is used when a setting is absent. */
const FALLBACK =
  /(?:\|\||\?\?|\?:|\w \?|["'] :|\bor|\belse|\bdefault\w{0,5}\s?[:=(]?|[oO]r_?(?:[eE]lse|[dD]efault)?\((?:\|_?\|)?|\) \{|\.equals\(|\b(?:getenv|env|get|fetch|getProperty|getOrDefault|config)\((["'])[\w.-]+\1,)\s*$/;
/** A call that takes a name and then its value or its default. */
const PAIR_CALL =
  /(?:env\w{0,20}|define|put|set\w{0,20}|add\w{0,20}|header|property|getOrDefault|fetch|config|option|get|flag\.\w+|fill|type)\s?[( ]\s?:?["']?#?$/i;
/** Statements in which a space is all that parts a name from its value. */
const DECLARATION =
  /(?:\b(?:ENV|ARG|[Ss]et[Ee]nv|set[xq]?(?: -\w+)?|define|def|defvar|fastcgi_param|\w*header)[ (]+[$"']?|[( {]:)$/;
const SQL_USER = /\b(?:with|encrypted|login|(?:user|role) \S+) $/i;
const STARTS_LINE = /^[ \t+#;-]*(?:export |ENV |ARG |set |\/\/\S*:)?$/;
/** A call, an index or a property, which is code even where a setting's value would stand. */
const PLAINLY_CODE = /^[\w.]+[([](?:["'\w.]*[\])]?)$|^[a-z_]+(?:\.[A-Za-z_]+)+$/;
/** The sentence or the statement plainly goes on, as it does after most names. This saves time, and no more. */
const GOES_ON =
  /[.,]? (?:[A-Za-z]+[,.]? (?<! (?:or|is|to|as|was) )[A-Za-z]{2,}[ ,.])|[;.](?=\s)|\(\)[;,)]|[)>]\)?;|<[A-Z]/y;
const SPACES = /[ \t]{0,40}/y;

/** The literals that may be the value of a name. */
export function valuesOf(text: string, name: Name, file: FileTraits): Candidate[] {
  if (skip(GOES_ON, text, name.end) > name.end) return [];
  const before = lineBefore(text, name.start);
  const at = skip(CLOSERS, text, name.end);
  const assigned = skip(ASSIGNMENT, text, at);
  if (assigned > at) {
    // The two arms of `a ? "password" : "text"` are no pair.
    if (/\? ?["']?$/.test(before) && text.charAt(at) === ' ') return [];
    return [...comparedWith(text, name, before), ...afterAssignment(text, name, before, assigned, file)];
  }
  const isQuoted = /["'`]/.test(text.charAt(name.end));
  const inRecord =
    isQuoted || /(?:[:=>]|- )\s*$/.test(before) ? valuesInRecord(text, name, before, file) : [];
  return [
    ...direct(...inRecord),
    ...comparedWith(text, name, before),
    ...beside(text, name, before, at, file),
  ];
}

function afterAssignment(
  text: string,
  name: Name,
  before: string,
  at: number,
  file: FileTraits,
): Candidate[] {
  const rest = lineAfter(text, at);
  // The quote closes the string that holds the name, as in `"password=" + password`.
  if (/^["'`]\s*(?:[+,);]|\.\s|$)/.test(rest) && isInString(before, rest.charAt(0))) return [];
  const quoted = readQuoted(text, skip(WRAPPERS, text, at));
  const isKeyBelow = quoted && quoted.start > at + rest.length && /^\s*:/.test(lineAfter(text, quoted.next));
  if (quoted && !isKeyBelow && !/^(?:"""|''')\s*$/.test(rest)) return direct(quoted);
  if (/^(?:[|>][+-]?|<<[-~]?["']?\w+["']?|"""|'''|`|!\w+ \|)?\s*$/.test(rest)) {
    const below = valuesBelow(text, at + rest.length, before).filter(
      (value) => file.syntax === 'config' || !isCode(text, value, file.syntax),
    );
    return [
      ...direct(...valuesInRecord(text, name, before, file)),
      ...(rest.trim() === '' ? near(...below) : direct(...below)),
    ];
  }
  if (/^[{[](?![^\s"']{8,}\s*$)/.test(rest) || (/^[{[]/.test(rest) && file.syntax === 'code'))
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
    if (!value || YAML_REFERENCE.test(value.text)) return [];
    const isCommand = isTight && /\.ya?ml/.test(path) && value.text.includes(' ');
    return direct(isCommand ? readWord(text, start) : value);
  }
  const whole = hasOwnLine && isVariable && syntax !== 'code' ? readRestOfLine(text, start) : undefined;
  const value = whole && !whole.text.includes(' ') ? whole : readWord(text, start);
  if (!value) return [];
  const isSetting = isWrittenAsSetting(before, name, isTight, syntax);
  // A note or a comment has no identifiers in it, so the one word that ends its line is the value.
  const isProse =
    syntax === 'code'
      ? /^\s*(?:#|\/\/|--) [\w ]*$/.test(before) && text.charAt(name.end) === ':'
      : path !== '';
  const isNoted =
    isProse &&
    name.role === 'password' &&
    /^[a-z]+\d*$|\d/.test(value.text) &&
    lineAfter(text, value.next).trim() === '';
  const isLiteral =
    ((isSetting || isNoted) && !PLAINLY_CODE.test(value.text)) || !isCode(text, value, syntax);
  return isLiteral ? direct(value) : [];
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

/** A literal that comes first, as in `"…".equals(password)`. */
function comparedWith(text: string, name: Name, before: string): Candidate[] {
  if (!/(?:= \$?|\(|TO )$/.test(before)) return [];
  const head = (before + name.text).slice(-160);
  const literal = /(["'])[^"']+\1(?: [!=]==? \$?|\.equals\(| TO )[\w.-]+$/.exec(head);
  return literal ? direct(readQuoted(text, name.end - head.length + literal.index)) : [];
}

/** A name that no `=` or `:` follows. */
function beside(text: string, name: Name, before: string, at: number, file: FileTraits): Candidate[] {
  const rest = lineAfter(text, at);
  if (/^(?: [\w:-]+="[^"]*")*>/.test(rest) && /<[\w:]*$|=["']$/.test(before)) {
    const content = matchAt(
      /([^>]{0,200}>\s{0,80}(?:<!\[CDATA\[)?)([^<\r\n]{1,4096}?)(?:\]\]>)?\s{0,80}<\//y,
      text,
      at,
    );
    const [, opening = '', value = ''] = content ?? [];
    const found = { text: value, start: at + opening.length, next: at + opening.length + value.length };
    return /<(?:label|a|span|button|div|p|h\d|t[dh]|li|option) [^<]*$/.test(before)
      ? near(found)
      : direct(found);
  }
  if (rest.startsWith(',')) {
    if (/[\])]/.test(text.charAt(at - 1))) return [];
    const value = readQuoted(text, skip(/,\s{0,80}(?:default\w{0,5}\s?[=:]\s?|<<)?/y, text, at));
    if (at === name.end && !before.endsWith(':')) return before.endsWith('{') ? direct(value) : loose(value);
    return PAIR_CALL.test(before) ||
      name.text.startsWith('--') ||
      (/[({]\s?["']$/.test(before) && /^[A-Z_]+$/.test(name.text))
      ? direct(value)
      : near(value);
  }
  if (/^\{ ?"/.test(rest)) return direct(readQuoted(text, skip(WRAPPERS, text, at)));
  if (rest.startsWith('(')) {
    const value = readQuoted(text, skip(WRAPPERS, text, at));
    const isSetter =
      /(?:^|\.)(?:set|with|Set|With)[A-Z_]\w*$|\.(?:password|secret|\w+(?:Key|Secret))$|^\.?password$/.test(
        name.text,
      );
    return isSetter && value && /^[.)]/.test(lineAfter(text, value.next))
      ? direct(value)
      : [...near(value), ...inExpression(text, at)];
  }
  // A list of arguments in YAML has the flag in one item and its value in the next.
  if (name.text.startsWith('--') && /^[\s\\]*$/.test(rest)) {
    const next = matchAt(/[ \\]*\r?\n[ \t]{0,40}(?:(?<=\\\s*)|- )(?!["']?-)/y, text, at);
    return next && isFlagWithValue(name) ? direct(readArgument(text, at + next[0].length)) : [];
  }
  if (text.charAt(name.end) === '`' || (/[a-z] $/.test(before) && rest.startsWith(' or ')))
    return afterSpace(text, name, before, skip(SPACES, text, at), file);
  if (/^\s*(?:\|\||\?\?|\?:|\.|\bor\b|\| ?default|\{ ?["'])/.test(rest))
    return inExpression(text, at).filter(({ link }) => link === 'direct');
  return /^[ \t]/.test(rest) ? afterSpace(text, name, before, skip(SPACES, text, at), file) : [];
}

function afterSpace(
  text: string,
  name: Name,
  before: string,
  from: number,
  { syntax }: FileTraits,
): Candidate[] {
  const at = skip(
    before.startsWith('|') ? /(?:\| {1,40})?/y : /(?:(?:is|was|to|ist|est|es|\\\s)\s{1,40})?/y,
    text,
    from,
  );
  const quoted = readQuoted(text, at);
  if (quoted && isInString(before + text.slice(name.start, at), text.charAt(at))) return [];
  const value = readArgument(text, at);
  if (!value || (!quoted && /^-|^[\w-]+=/.test(value.text) && !value.text.endsWith('='))) return [];
  const isFlag = isFlagWithValue(name);
  const endsLine = /^[;)]?\s*(?:#.*)?$/.test(lineAfter(text, value.next));
  const isPlainFile = syntax === 'config' || syntax === 'shell';
  const isFirstWord = /^[\s+]*(?:\$\{)?$/.test(before);
  // A few words of a comment or a message may end in "password" and one more word.
  const isStatement =
    isPlainFile &&
    (isFirstWord ||
      (name.role === 'password' &&
        !/[#:"']|echo|[A-Z][a-z]+ /.test(before) &&
        (!!quoted || (/^\s*\S/.test(before) && !/\b(?:the|a|an|of|for|is|and|or)\b/.test(before)))));
  const isDirective =
    endsLine && (isStatement || (isFirstWord && (!!quoted || /.(?:pass|pw|auth)$/.test(name.text))));
  const isWord = !quoted && /^[A-Za-z]+[,.:]?$/.test(value.text);
  const isSql = !!quoted && /^password$/i.test(name.text) && SQL_USER.test(before);
  const isBound = isFlag
    ? !isWord || syntax === 'shell' || syntax === 'config'
    : DECLARATION.test(before) && (!!quoted || syntax !== 'code');
  if ((at === from || isFlag) && (isDirective || isBound || isSql)) return direct(value);
  if (!quoted && isCode(text, value, syntax)) return [];
  // In prose, the word after "token" or "key" may be the hash of a commit.
  return [{ value, link: name.role === 'password' || /[G-Zg-z]/.test(value.text) ? 'near' : 'loose' }];
}

/** The literals in the rest of a statement. Only a fallback is surely the value; the others may be names. */
function inExpression(text: string, from: number): Candidate[] {
  const line = lineAfter(text, from);
  const rest =
    line +
    (/^\s*(?:\|\||\?\?).*/.exec(
      /(?:\|\||\?\?)\s*$/.test(line) ? '' : text.slice(from + line.length, from + line.length + 200),
    )?.[0] ?? '');
  const candidates: Candidate[] = [];
  let depth = 0;
  for (let at = 0; at < rest.length && depth >= 0; at++) {
    const character = rest.charAt(at);
    if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character)) depth--;
    else if (depth === 0 && ',;'.includes(character)) break;
    const isOperatorLast = at === rest.length - 1 && /(?:\|\||\?\?)\s*$/.test(rest);
    if (isOperatorLast) candidates.push(...direct(readQuoted(text, skip(WRAPPERS, text, from + at + 1))));
    if (!'"\'`'.includes(character)) continue;
    const value = rest.charAt(at - 1) === '\\' ? undefined : readQuoted(text, from + at);
    if (!value) break;
    const isFallback =
      FALLBACK.test(rest.slice(Math.max(0, at - 80), at)) && !/^(?::|\s*=)/.test(lineAfter(text, value.next));
    candidates.push({ value, link: isFallback ? 'direct' : 'loose' });
    at = value.next - from - 1;
  }
  return candidates;
}

function isFlagWithValue({ text }: Name): boolean {
  return /^--?[a-z]/i.test(text) && !/(?:no|ask|show|with|use|skip|reset)-|stdin/.test(text);
}

function isInString(before: string, quote: string): boolean {
  return before.split(quote).length % 2 === 0;
}

function direct(...values: (Value | undefined)[]): Candidate[] {
  return values.flatMap((value) => (value ? [{ value, link: 'direct' as const }] : []));
}

function near(...values: (Value | undefined)[]): Candidate[] {
  return direct(...values).map(({ value }) => ({ value, link: 'near' }));
}

function loose(value: Value | undefined): Candidate[] {
  return value ? [{ value, link: 'loose' }] : [];
}

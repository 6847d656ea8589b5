import { lineAfter, skip } from '../../lines.js';
import { readQuoted, type Value } from '../../values/read-value.js';
import { direct, type Candidate, type Name } from './candidate.js';

/** What may stand between `=` and a literal, and leaves it the value: a conversion, a bracket, a line break. */
const WRAPPERS =
  /(?:\s{0,80}(?:(?:new )?(?:\[\]byte|[\w.:]{0,30}(?:Secret(?:Str|String|Box)?|[Ss]tring|[Bb]ytes|Buffer|[Ee]ncode|[Dd]ecode|[Ss]ensitive|Some|Ptr|Text)(?:(?:\.|::)(?:from|of|new|valueOf))?)\(|\(|\\(?=\s)|[[{](?= ?["'][^"'\n]{1,200}["'] ?[\]}])|<<(?=")|&\w{1,40} |!!?(?:str|unsafe|binary) )){0,3}\s{0,80}/y;
/** What comes before the literal that is used when a setting is absent. */
const FALLBACK =
  /(?:\|\||\?\?|\?:|\w \?|["'] :|\bor|\belse|\bdefault\w{0,5}\s?[:=(]?|[oO]r_?(?:[eE]lse|[dD]efault)?\((?:\|_?\|)?|(?:\)|^) \{|\.equals\(|\b(?:getenv|env|get|fetch|getProperty|getOrDefault|config)\((["'])[\w.-]+\1,)\s*$/;
/** A formatter breaks a long line before or after such an operator. */
const BROKEN_FALLBACK = /[^\n]{0,200}?(?:(?:\|\||\?\?)\r?\n|\n[ \t]{0,80}(?:\|\||\?\?))/y;

/** The string literal at `at`, bare or wrapped as in `Buffer.from("…")`. */
export function readLiteral(text: string, at: number): Value | undefined {
  return readQuoted(text, skip(WRAPPERS, text, at));
}

/** The literals in the rest of a statement. Only a fallback is surely the value; the others may be names. */
export function inExpression(text: string, from: number): Candidate[] {
  const rest = lineAfter(text, from);
  const belowAt = skip(BROKEN_FALLBACK, text, from);
  const candidates = belowAt > from && !/[,;{]/.test(rest) ? direct(readLiteral(text, belowAt)) : [];
  let depth = 0;
  for (let at = 0; at < rest.length && depth >= 0; at++) {
    const character = rest.charAt(at);
    if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character)) depth--;
    else if (depth === 0 && ',;'.includes(character)) break;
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

/** A literal that comes first, as in `"…".equals(password)`. */
export function comparedWith(text: string, name: Name, before: string): Candidate[] {
  if (!/(?:= \$?|\(|TO )$/.test(before)) return [];
  const head = (before + name.text).slice(-160);
  const literal = /(["'])[^"']+\1(?: [!=]==? \$?|\.equals\(| TO )[\w.-]+$/.exec(head);
  return literal ? direct(readQuoted(text, name.end - head.length + literal.index)) : [];
}

/** Whether a string that `quote` opened is still open at the end of `before`. */
export function isInString(before: string, quote: string): boolean {
  return before.split(quote).length % 2 === 0;
}

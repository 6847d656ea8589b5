import { mentionsSecret, wordsOf } from './names.js';
import { looksRandomAlone } from './randomness.js';

/** What people write where a secret would go. */
const PLACEHOLDER =
  /example|sample|dummy|placeholder|change.?(?:me|it|this)|replace.?(?:me|with)|your[ _-]|[_-]here$|redacted|x{5}|\*{3}|\.{3}|…|0{8}|12345678|abcdefg/i;
/** A variable of a shell or a template, a format, or a word in brackets. */
const VARIABLE =
  /\$\{[^}]{0,200}(?:\}|$)|\$\([\w .:/$"'-]{1,200}(?:\)|$)|^\$\(|\{\{|#\{\w|\{%|\{\$\w|<%|%\(\w{1,60}\)|%\{\w|\{[\w.]{0,60}\}|^[%@]\w+[%@]$|^%(?:env\(|[sdvq]$)|^\$+(?:[A-Z_][A-Z\d_]*|[A-Za-z_]+\d{0,2}|\d|env:\w+)(?:[.:/@-].*)?$|^[<{[(].*[>}\])]$|^<[\w -]+$|^__\w+__$/;
/** Generated passwords hold every symbol, so in one of those only a whole variable counts. */
const SURELY_VARIABLE = /\$\{[\w.]{3,}[}:]|\{\{ ?[\w.$]{3}|\$\([a-z]+ /;
/** A path, an address, or an entry in a store of secrets. */
const LOCATION =
  /^(?:\.{1,2}[/\\]|~\/|\/[a-z]+$|\/[a-z]+\/(?![\w/]*[+=])|[A-Za-z]:\\|(?:arn|vault|env|file|classpath|ssm|secretsmanager|kms|exec):|projects\/|secrets?\/|@Microsoft\.)|^[\w+.-]+:(?:\/\/|\?)|^[\w./-]+\.(?:pem|key|crt|pub|p12|pfx|jks|json|ya?ml|txt|html|php|[jt]s|py)$/;
/** Defaults and keywords, which hide nothing. A reviewer should see that a password is `admin`. */
const STOCK =
  /^(?:(?:my|the|some|new|old|test|db|user)?[_ -]?(?:pass|passw(?:or)?d|pwd|pw|secret|token|key|api[_-]?key|user(?:name)?|value)\d?|x-oauth-basic|admin|root|guest|postgres|mysql|redis|test|foo|bar|baz|x+|true|false|yes|no|on|off|null|nil|none|undefined|empty|default|required|optional|enabled|disabled|hidden|hashed|string|str|text|number|boolean|object|inherit|include|omit|auto|read|write|bearer|basic|todo|tbd|n\/a|utf-?8|(?:sha|md|hs|rs|es|base|aes|int|uint)-?\d+)$/i;

/** A range of versions, a regular expression or a flag. */
const NOTATION = /^[\^~>=v]*\d+\.\d+\.[\dx]+(?:-[\w.]+)?$|(?:A-Z|a-z|0-9){2}|^\^.*\$$|^--[a-z-]+$/;

const MESSAGE_WORDS =
  /\b(?:must|should|please|enter|required?|invalid|incorrect|wrong|missing|cannot|can't|not|failed|error|expired|specif(?:y|ied)|provided?|used?|characters?|match(?:es)?|optional|select|insert|update)\b/i;

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** It says where the secret is, or is no secret at all. */
export function isReference(value: string): boolean {
  const patterns = isJumble(value) ? [LOCATION, SURELY_VARIABLE] : [VARIABLE, LOCATION, STOCK, NOTATION];
  return patterns.some((pattern) => pattern.test(value)) || !/[\p{L}\d]/u.test(value);
}

function isJumble(value: string): boolean {
  return value.length >= 12 && !value.includes(' ') && !NOTATION.test(value) && looksRandomAlone(value);
}

/** A label, a sentence or a list of validation rules, as opposed to a passphrase. */
export function isMessage(value: string): boolean {
  if (/^[a-z]+(?::[\w,]+)?(?:\|[\w:,]+)+$/.test(value)) return true;
  if (!value.includes(' ')) return /^[^!-~]+$/.test(value) && mentionsSecret(value);
  return (
    mentionsSecret(value) ||
    MESSAGE_WORDS.test(value) ||
    /^\p{Lu}\D*[.:?]\s*$|^\W|[\s,=(]$|%[sdv]/u.test(value)
  );
}

/** As in `RESET_PASSWORD = 'auth/reset-password'` or `password: 'DB_PASSWORD'`: the value is itself a name. */
export function isNameFor(name: string, value: string): boolean {
  if (!/^[A-Za-z_:#.][A-Za-z_./:#[\]-]*$/.test(value)) return false;
  const [own, given] = [wordsOf(name), wordsOf(value)];
  if (given.every((word) => own.includes(word))) return true;
  if (own.length > 1 && own.every((word) => given.includes(word)) && given.length > own.length + 1)
    return true;
  return /^[A-Z]+(?:_[A-Z]+)+$|^x-|^#/.test(value) || (/[./:[]/.test(value) && mentionsSecret(value));
}

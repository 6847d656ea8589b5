import { secretAt, type Confidence, type Secret } from '../secret.js';
import { fromBase64 } from './base64.js';
import type { Role } from './names.js';
import { looksRandom } from './randomness.js';
import type { Value } from './read-value.js';
import { isMessage, isPlaceholder, isReference } from './stand-ins.js';

/**
 * How a value is tied to its role. The syntax makes it `direct`, as in `password = "…"`. A `near` one follows such a
 * word, and counts only if it looks the part. A `loose` one is merely in the same statement, and is never raised.
 */
export type Link = 'direct' | 'near' | 'loose';

const MADE_UP = /p[a@4]ss?w[o0]?r?d|s[e3]cr[e3]t|test|fake|mock|insecure|123456|abc123|qwerty/i;

const NUMBERED_TERM = /(?:sha|md|base|int|utf|aes|rsa|auth|saml|kdf|pkcs|i18n|x86_|\bv)\d*/gi;
/** An address, a version, an escape, a format, emphasis, a variable, or a method of Ruby's. */
const NOT_A_PASSWORD = /@[\w-]+\.\w|@v?\d+\.|%[\dA-F]{2}|%\d*[sdvfx]\b|\*\*|__|^[#$@^&*]|\.[a-z_]+\d*[?!]$/;

/** How sure we are that a literal in this role is a secret. Undefined if it is none. */
export function judge(value: string, role: Role, link: Link): Confidence | undefined {
  if (value.length < 4 || isReference(value)) return undefined;
  const isChosen = link === 'direct' && (role === 'password' || role === 'secret');
  if (isPlaceholder(value)) return isChosen && mayBeRealAnyway(value) ? 'doubtful' : undefined;
  if (/\s/.test(value)) return isChosen && !isMessage(value) ? judgePhrase(value, role) : undefined;
  const decoded = fromBase64(value) ?? '';
  // What charts and generators ship, such as `change-me` in base64.
  if (link === 'direct' && decoded !== '' && isMadeUp(decoded)) return 'doubtful';
  if (isGenerated(value, role === 'password' ? 12 : 16))
    return role === 'hint' || link === 'loose' ? 'doubtful' : 'likely';
  if (link === 'direct' && /^[\w.@-]+:\S{4,}$/.test(decoded) && role !== 'hint') return 'likely';
  if (isChosen) {
    if (isMessage(value)) return undefined;
    return isStrong(value, role) && !MADE_UP.test(value) ? 'likely' : 'doubtful';
  }
  const takesWords = role === 'password' || (role !== 'hint' && link === 'direct');
  return isMixed(value) || (takesWords && isWordAndNumber(value)) ? 'doubtful' : undefined;
}

/** Made by a machine. A prefix of words, as in `shop-live-…`, does not hide that. */
export function isGenerated(value: string, shortest: number): boolean {
  if (value.length < shortest || /[^!-~]/.test(value)) return false;
  const longest = value.split(/[_.:/-]/).reduce((a, b) => (b.length > a.length ? b : a));
  if (longest.length >= 16 && looksRandom(longest)) return true;
  // Dates, versions and names of ciphers are as odd as keys, but come in short pieces.
  return (longest.length >= 8 || /[a-z]/.test(value) === /[A-Z]/.test(value)) && looksRandom(value);
}

/** Follows the usual rules for a password: letters, digits, and a symbol that names do not have. */
export function isMixed(value: string): boolean {
  const isShaped =
    /^[\w!@#$%^&*?.,:;+~-]{8,64}$/.test(value) && /[A-Za-z]{2}/.test(value) && /[!@#$%^&*?]/.test(value);
  return isShaped && /\d/.test(value.replace(NUMBERED_TERM, '')) && !NOT_A_PASSWORD.test(value);
}

/** Such as `hunter2` or `s3cr3t`. */
function isWordAndNumber(value: string): boolean {
  return (
    /^(?=.*[A-Za-z]{2})(?=.*\d)[A-Za-z\d]{6,}$|^(?:[A-Za-z]{3,}[_-]){1,4}\d{2,}$/.test(value) &&
    /\d/.test(value.replace(NUMBERED_TERM, ''))
  );
}

function isStrong(value: string, role: Role): boolean {
  if (role !== 'password') return value.length >= 12 && isMixed(value);
  return (
    value.length >= 8 &&
    /\p{L}/u.test(value) &&
    /\d/.test(value) &&
    !/^[a-z\d]+(?:[_./-][a-z\d]+){2,}$/.test(value)
  );
}

function isMadeUp(text: string): boolean {
  return (
    isPlaceholder(text) ||
    isReference(text.trim()) ||
    (MADE_UP.test(text) && !/[A-Za-z\d]{16}|[=:]/.test(text))
  );
}

/** People do use `Changeme2024!` and `12345678`. */
function mayBeRealAnyway(value: string): boolean {
  return /\d/.test(value) && !/\*{3}|x{5}|\.{3}|your|EXAMPLE/i.test(value);
}

function judgePhrase(value: string, role: Role): Confidence {
  return role === 'password' && value.length >= 20 && /^[a-z\d]+(?: [a-z\d]+){3,}$/.test(value)
    ? 'likely'
    : 'doubtful';
}

/** The secret that a value is, as a list of one or none. */
export function secretIn(value: Value | undefined, role: Role, link: Link, kind?: string): Secret[] {
  const confidence = value && judge(value.text, role, link);
  if (!confidence) return [];
  return [
    secretAt(
      kind ?? (role === 'password' ? 'password' : 'secret'),
      confidence,
      value.start,
      value.text.length,
    ),
  ];
}

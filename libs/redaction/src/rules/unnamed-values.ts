import type { FileTraits } from '../file-traits.js';
import { lineAfter, lineBefore } from '../lines.js';
import { secretAt, type Secret } from '../secret.js';
import { fromBase64 } from '../values/base64.js';
import { isMixed, judge } from '../values/judge.js';
import { looksRandom, looksRandomAlone } from '../values/randomness.js';
import { isPlaceholder, isReference } from '../values/stand-ins.js';

const RUN = /(?<![\w+/-])[\w+/-]{16,}={0,2}/g;
/** A word with a symbol that names do not have. The group is the word as far as that symbol. */
const WITH_SYMBOL = /[!@#$%^&*?](?<=(?<![^\s"'`])([^\s"'`]{1,80}))[^\s"'`]*/g;
/** How vendors that secretlint does not know start their tokens. */
const ISSUED =
  /^(?:do[opr]_v1_|glrt-|gldt-|glptt-|pypi-AgE|rubygems_|pul-|PMAK-|pscale_(?:tkn|pw|oauth)_|sntry[su]_|xkeysib-|sq0(?:atp|csp)-|AGE-SECRET-KEY-1|AKCp|HRKU-|pplx-|xai-|sk-or-v1-|r8_|sbp_|sb_secret_|nfp_|fo1_|pnu_|rdme_|shippo_live_|NRAK-|LTAI|CLOJARS_)[\w+/=-]{20}/;
/** Has a word between slashes, and is too short, and too plain, to be base64 that has one by chance. */
const PATH = /^(?=[^+=]{0,60}$)(?:.*\/)?[A-Z]?[a-z]{3,}(?:\/|$)/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** The commands of an SVG path. */
const DRAWING = /^[mlhvcsqtaz\d-]+$/i;
/** A line about hashes, or a file that lists them. */
const ABOUT_HASHES =
  /sha-?\d|sha\b|md5|hash|digest|sum\b|commit|revert|cherry|\brev|\bref\b|integrity|fingerprint|etag|uid|version|trace|^index |@$|[#/]$|\.\.$|\b(?:in|at|by|of|from|see) $/i;
const LISTS_HASHES = /[.-]lock(?:\.\w+|file)?$|\.(?:sum|svg|map|pbxproj|sln)$|sums?(?:\.txt)?$|-revs$/i;

/** Scans what a base64 value decodes to, and gives the kind of the first secret to raise in it. */
export type DecodedScan = (text: string) => string | undefined;

/**
 * Values that look like secrets though nothing around them says so. They catch the syntaxes that no rule
 * knows, and are doubtful unless their content settles it.
 */
export function findUnnamedValues(text: string, file: FileTraits, scanDecoded: DecodedScan): Secret[] {
  const secrets: Secret[] = [];
  const guesses = !LISTS_HASHES.test(file.path);
  for (const { 0: run, index } of text.matchAll(RUN)) {
    const pieces = randomPieces(run);
    if (pieces.length === 0) continue;
    const kind = ISSUED.test(run) ? 'API token' : encodedKind(run, scanDecoded);
    if (kind !== undefined) secrets.push(secretAt(kind, 'likely', index, run.length));
    else if (guesses)
      for (const { 0: piece, index: offset } of pieces)
        if (!isExplained(text, piece, index + offset, file))
          secrets.push(secretAt('secret', 'doubtful', index + offset, piece.length));
  }
  return guesses ? [...secrets, ...findPasswordShapes(text, file)] : secrets;
}

function findPasswordShapes(text: string, { syntax, path }: FileTraits): Secret[] {
  return [...text.matchAll(WITH_SYMBOL)].flatMap(({ 0: tail, 1: head = '', index: symbol }) => {
    const [word, index] = [head + tail.slice(1), symbol + 1 - head.length];
    if (word.length < 8 || word.length > 80 || !/\d/.test(word)) return [];
    const quote = text.charAt(index - 1);
    const isQuoted = /["'`]/.test(quote) && /["'`\s]/.test(text.charAt(index + word.length));
    if (!isQuoted && (syntax === 'code' || isField(text, index, path))) return [];
    const lead = /^[\w.-]{1,40}[:=]/.exec(word)?.[0].length ?? 0;
    const value = word.slice(lead);
    // Brackets in pairs, slashes and backslashes belong to expressions, patterns and addresses.
    const isJumble =
      value.length >= 12 &&
      /[A-Za-z\d]{4}/.test(value) &&
      !/[^!-~]|[\\/]|\*\*|__|,\w+:|\(.*\)|\[.*\]|\{.*\}|%[\dA-F]{2}|&\w+[=;]|@\w+\./.test(value) &&
      looksRandomAlone(value);
    const isPassword =
      /[a-z]/.test(value) && /[A-Z]/.test(value) && (isMixed(value) || isJumble) && !isReference(value);
    return isPassword ? [secretAt('password', 'doubtful', index + lead, value.length)] : [];
  });
}

/** The whole run if it is random, or else the random parts of a path or a name. */
function randomPieces(run: string): { 0: string; index: number }[] {
  if (!/\d|[A-Z][a-z]?[A-Z][a-z]/.test(run) || DRAWING.test(run) || (isPlaceholder(run) && run.length < 100))
    return [];
  const isWhole =
    /[A-Za-z\d]{10}/.test(run) &&
    !PATH.test(run) &&
    /[a-z]/.test(run) &&
    /[A-Z]/.test(run) &&
    looksRandomAlone(run);
  if (isWhole || (UUID.test(run) && looksRandom(run))) return [{ 0: run, index: 0 }];
  return [...run.matchAll(/[A-Za-z\d]{16,}/g)].filter(({ 0: piece }) =>
    isHex(piece)
      ? piece.length >= 32 && looksRandom(piece)
      : /[A-Za-z].*[A-Za-z].*[A-Za-z]/.test(piece) && looksRandomAlone(piece),
  );
}

function encodedKind(run: string, scanDecoded: DecodedScan): string | undefined {
  // DER starts a private key with a version of 0 or 1, where a certificate or a public key has a sequence.
  if (
    run.length >= 64 &&
    /^30(?:82....|81..|[0-7].)02010[01](?:30|02|04)/.test(
      Buffer.from(run.slice(0, 12), 'base64').toString('hex'),
    )
  )
    return 'private key';
  const decoded = fromBase64(run);
  if (decoded === undefined) return undefined;
  if (/^-----BEGIN [A-Z ]{0,20}PRIVATE KEY/.test(decoded)) return 'private key';
  const password = /^[\w.@-]{1,64}:(\S+)\n?$/.exec(decoded)?.[1];
  if (password !== undefined && judge(password, 'password', 'near') === 'likely') return 'basic credentials';
  return scanDecoded(decoded);
}

/** An identifier, a hash, or an id that the program itself passes around. */
function isExplained(
  text: string,
  piece: string,
  start: number,
  { path, syntax, purpose }: FileTraits,
): boolean {
  const [before, after] = [lineBefore(text, start), lineAfter(text, start + piece.length)];
  if (UUID.test(piece)) return path === '' || purpose !== 'live' || /id|[{/]$/i.test(before);
  if (isHex(piece))
    return path === '' || ABOUT_HASHES.test(before) || /^\s+\*?[\w./-]+\.\w+$|^\.\w/.test(after);
  if (
    (/^\(|^@[\w-]+\.\w/.test(after) && !/\S:$/.test(before)) ||
    (syntax === 'code' && /\w\.$/.test(before) && !/["'`]/.test(before))
  )
    return true;
  return isField(text, start, path);
}

/** Text from no file is often one field of a record: an id, a path or a link, which must stay what it is. */
function isField(text: string, at: number, path: string): boolean {
  const before = lineBefore(text, at);
  return path === '' && (!/\s/.test(before + lineAfter(text, at)) || /:\/\/\S*$/.test(before));
}

function isHex(value: string): boolean {
  return /^(?:0x)?[\da-f]+$/i.test(value);
}

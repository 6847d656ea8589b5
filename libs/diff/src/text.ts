import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { PrecedentError } from '@precedent/contracts';

export interface DecodedText {
  /** Without its byte order mark. Bytes that did not decode read as U+FFFD. */
  text: string;
  encoding: 'utf-8' | 'utf-16le' | 'utf-16be';
  /** The first line that did not decode, as in a file saved in GBK or Latin-1. */
  garbledLine?: number;
}

/** As far as git looks for a NUL before it calls a file text. */
const SNIFFED_CHARACTERS = 8000;
const REPLACEMENT = '\uFFFD';

/** Reads UTF-8, or what a byte order mark names. Binary data gives undefined. */
export function decodeText(bytes: Uint8Array): DecodedText | undefined {
  const text = legacyHookDecode(bytes);
  if (text.slice(0, SNIFFED_CHARACTERS).includes('\0')) return undefined;
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  if (encoding !== 'utf-8' || isUtf8(bytes)) return { text, encoding };
  return { text, encoding, garbledLine: text.slice(0, text.indexOf(REPLACEMENT)).split('\n').length };
}

/** As `decodeText`, for words that will be stored. A line that does not decode is an error. */
export function decodeStrictly(name: string, bytes: Uint8Array): string | undefined {
  const decoded = decodeText(bytes);
  if (decoded?.garbledLine === undefined) return decoded?.text;
  throw new PrecedentError(
    'invalid-input',
    `${name}, line ${decoded.garbledLine}: not UTF-8; save the file as UTF-8.`,
  );
}

/** Such text no longer says what the file says, so it must not be offered as a replacement for it. */
export function isGarbled(text: string): boolean {
  return text.includes(REPLACEMENT);
}

/** Lines as git counts them: only LF ends one, and a final LF starts none. See `DiffLine`. */
export function splitLines(text: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines.map((line, index) => withoutFinalCr(index === 0 ? withoutBom(line) : line));
}

export function withoutBom(text: string): string {
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}

/** There are two when the patch of a CRLF file is itself saved with CRLF. */
function withoutFinalCr(line: string): string {
  let end = line.length;
  while (line[end - 1] === '\r') end--;
  return line.slice(0, end);
}

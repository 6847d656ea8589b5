import { isUtf8 } from 'node:buffer';

export interface DecodedText {
  /** Without its byte order mark. */
  text: string;
  encoding: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
}

/** As far as git looks for a NUL before it calls a file text. */
const SNIFFED_BYTES = 8000;
const LF = 0x0a;

/** Reads text in the encodings that editors and shells save it in. Binary data gives undefined. */
export function decodeText(bytes: Uint8Array): DecodedText | undefined {
  const head = bytes.subarray(0, SNIFFED_BYTES);
  const wide = utf16Order(head);
  if (wide) {
    const text = new TextDecoder(wide).decode(bytes);
    return text.slice(0, SNIFFED_BYTES).includes('\0') ? undefined : { text, encoding: wide };
  }
  if (head.includes(0)) return undefined;
  if (isUtf8(bytes)) return { text: new TextDecoder().decode(bytes), encoding: 'utf-8' };
  return { text: withoutBom(decodeEachLine(bytes)), encoding: 'windows-1252' };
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

function utf16Order(head: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';
  if (head.length < 16 || !head.includes(0)) return undefined;
  return (['utf-16le', 'utf-16be'] as const).find((order) => {
    const text = new TextDecoder(order).decode(head);
    const beyondAscii = text.replace(/[\t\n\r -~]/g, '');
    return beyondAscii.length <= text.length / 5 && text.includes('\n') && !/\p{Cc}/u.test(beyondAscii);
  });
}

/** A patch mixes the encodings of its files, and one legacy line must not garble the rest. */
function decodeEachLine(bytes: Uint8Array): string {
  const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
  const legacy = new TextDecoder('windows-1252');
  const lines: string[] = [];
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(LF, start) + 1 || bytes.length;
    const line = bytes.subarray(start, end);
    lines.push((isUtf8(line) ? utf8 : legacy).decode(line));
    start = end;
  }
  return lines.join('');
}

import { decodeText } from '../text.js';

const WORD = String.raw`=\?([\w-]{1,40})\?([bq])\?([^?\s]*)\?=`;
const ENCODED_WORD = new RegExp(WORD, 'gi');
const ENCODED_RUN = new RegExp(`${WORD}(?:[ \\t]+${WORD}){0,200}`, 'gi');

/** Decodes RFC 2047 words. Neighbours are joined as bytes, since some mailers fold within a character. */
export function decodeHeader(value: string): string {
  return value.replace(ENCODED_RUN, (run, charset: string) => {
    const words = [...run.matchAll(ENCODED_WORD)].map(([, , encoding = '', data = '']) =>
      bytesOf(encoding, data),
    );
    const bytes = Buffer.concat(words);
    try {
      return new TextDecoder(charset).decode(bytes);
    } catch {
      return decodeText(bytes)?.text ?? run;
    }
  });
}

function bytesOf(encoding: string, data: string): Buffer {
  if (encoding.toLowerCase() === 'b') return Buffer.from(data, 'base64');
  const bytes = data
    .replaceAll('_', ' ')
    .replace(/=([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1');
}

/** The name in `Name <address>`, or the address when there is no name. */
export function nameIn(mailbox: string): string {
  const [name = '', address = ''] = mailbox.split('<').map((part) => part.trim());
  return (
    name.replace(/^"(.*)"$/, (_, inner: string) => inner.replace(/\\(.)/g, '$1')) || address.replace('>', '')
  );
}

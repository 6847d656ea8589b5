import { createCipheriv, createDecipheriv } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { digest } from '@precedent/contracts';

/** RFC 5649. It needs no nonce, so the same text is always sealed alike, and it refuses a wrong key. */
const CIPHER = 'id-aes128-wrap-pad';
const CONSTANT = Buffer.from('a65959a6', 'hex');
/** A marker holds an opener for each edit, so they are short. */
const KEY_DIGITS = 20;
const MAX_BYTES = 1024 * 1024;

export interface Sealed {
  readonly sealed: string;
  /** What the holder of this secret needs to open it. */
  readonly openerFor: (secret: string) => string;
}

/** Encrypts a text once, for the holders of many secrets. */
export function seal(text: string): Sealed {
  const key = digest([text], KEY_DIGITS);
  const cipher = createCipheriv(CIPHER, Buffer.from(digest([key]), 'hex'), CONSTANT);
  const sealed = Buffer.concat([cipher.update(deflateRawSync(text)), cipher.final()]).toString('base64url');
  return { sealed, openerFor: (secret) => masked(key, secret, sealed) };
}

/** Throws unless `opener` was made for `secret`. */
export function unseal(sealed: string, opener: string, secret: string): string {
  const key = masked(opener, secret, sealed);
  const cipher = createDecipheriv(CIPHER, Buffer.from(digest([key]), 'hex'), CONSTANT);
  const packed = Buffer.concat([cipher.update(Buffer.from(sealed, 'base64url')), cipher.final()]);
  return inflateRawSync(packed, { maxOutputLength: MAX_BYTES }).toString();
}

/** Masking twice gives the digits back. No two texts share a mask. */
function masked(digits: string, secret: string, sealed: string): string {
  const mask = digest([secret, sealed], KEY_DIGITS);
  return (BigInt(`0x${digits}`) ^ BigInt(`0x${mask}`)).toString(16).padStart(KEY_DIGITS, '0');
}

import { createCipheriv, createDecipheriv } from 'node:crypto';

/** RFC 5649. It needs no nonce, so the same text is always sealed alike, and it refuses a wrong key. */
const CIPHER = 'id-aes128-wrap-pad';
const CONSTANT = Buffer.from('a65959a6', 'hex');

/** `key` is 32 hex digits. */
export function seal(key: string, bytes: Buffer): string {
  const cipher = createCipheriv(CIPHER, Buffer.from(key, 'hex'), CONSTANT);
  return Buffer.concat([cipher.update(bytes), cipher.final()]).toString('base64url');
}

/** Throws unless `key` is the one that sealed it. */
export function unseal(key: string, sealed: string): Buffer {
  const cipher = createDecipheriv(CIPHER, Buffer.from(key, 'hex'), CONSTANT);
  return Buffer.concat([cipher.update(Buffer.from(sealed, 'base64url')), cipher.final()]);
}

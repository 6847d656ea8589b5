import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Verifier } from './webhook.js';

/** For a host that sends the body's HMAC-SHA256 in one of these headers, as hex digits after a prefix. */
export function hmacVerifier(headers: readonly string[], prefix: string): Verifier {
  return (header, secret) => {
    const signature = signatureIn(header(headers), prefix);
    return signature && ((body) => isSigned(body, signature, secret));
  };
}

/** Undefined unless the header is the prefix and the 64 hex digits of an HMAC-SHA256. */
export function signatureIn(header: string | undefined, prefix: string): Buffer | undefined {
  const digits = header?.startsWith(prefix) ? header.slice(prefix.length) : '';
  return /^[0-9a-f]{64}$/i.test(digits) ? Buffer.from(digits, 'hex') : undefined;
}

export function isSigned(bytes: Buffer, signature: Buffer, secret: string): boolean {
  return timingSafeEqual(createHmac('sha256', secret).update(bytes).digest(), signature);
}

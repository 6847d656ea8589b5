import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';

/** 256 random bits, which is why a fast hash is enough to store one. */
export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

export function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

/** A keyed hash: without the secret, the stored value cannot be used to guess `facts`. */
export function hmacOf(secret: string, facts: unknown): string {
  return createHmac('sha256', secret).update(JSON.stringify(facts)).digest('base64url');
}

/** Compares in constant time. */
export function isSame(one: string, other: string): boolean {
  return timingSafeEqual(Buffer.from(hashOf(one)), Buffer.from(hashOf(other)));
}

import { generateKeyPairSync, randomUUID, verify, type KeyPairKeyObjectResult } from 'node:crypto';
import { z } from 'zod';

export const APP_ID = 4242;
const JWT_LIFE_SECONDS = 600;

const Claims = z.object({ iss: z.coerce.number(), iat: z.int(), exp: z.int() });

let keys: KeyPairKeyObjectResult | undefined;

function appKeys(): KeyPairKeyObjectResult {
  return (keys ??= generateKeyPairSync('rsa', { modulusLength: 2048 }));
}

/** In PKCS #1, as GitHub hands it out. */
export function appPrivateKey(): string {
  return appKeys().privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();
}

export function isAppJwt(jwt: string): boolean {
  const [header = '', claims = '', signature] = jwt.split('.');
  if (!signature) return false;
  const signed = Buffer.from(`${header}.${claims}`);
  if (!verify('sha256', signed, appKeys().publicKey, Buffer.from(signature, 'base64url'))) return false;
  const { iss, iat, exp } = Claims.parse(JSON.parse(Buffer.from(claims, 'base64url').toString()));
  const now = Date.now() / 1000;
  return iss === APP_ID && iat <= now && now < exp && exp <= now + JWT_LIFE_SECONDS;
}

export class Tokens {
  private readonly expiries = new Map<string, number>();

  issue(lifeMs: number): string {
    const token = `fake-token-${randomUUID()}`;
    this.expiries.set(token, Date.now() + lifeMs);
    return token;
  }

  isValid(token: string): boolean {
    return Date.now() < (this.expiries.get(token) ?? 0);
  }

  /** Every token that was ever valid. */
  all(): string[] {
    return [...this.expiries.keys()];
  }

  expireAll(): void {
    for (const token of this.all()) this.expiries.set(token, 0);
  }
}

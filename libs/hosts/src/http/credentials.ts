import { createHash } from 'node:crypto';

export interface Credentials {
  /** Names whose quota a request uses. It is stored, so it is no secret. */
  readonly account: string;
  /** The `Authorization` header. */
  authorization(): Promise<string>;
  /** Present where a header that the host refused can be replaced by a new one. */
  expire?(authorization: string): void;
}

export function fixedCredentials(authorization: string): Credentials {
  return {
    account: createHash('sha256').update(authorization).digest('hex').slice(0, 16),
    authorization: () => Promise.resolve(authorization),
  };
}

export function basic(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/** A host or a proxy may quote the header, or the token inside it. */
export function withoutSecret(text: string, authorization: string): string {
  const secret = authorization.replace(/^\w+ /, '');
  const password = authorization.startsWith('Basic ')
    ? Buffer.from(secret, 'base64').toString().replace(/^.*?:/, '')
    : secret;
  return text.replaceAll(secret, '[token]').replaceAll(password, '[token]');
}

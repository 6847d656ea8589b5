import { unescape } from 'node:querystring';
import { PrecedentError } from '@precedent/contracts';

export interface NatsAddress {
  /** `host:port` alone, so that they are safe to print. */
  readonly servers: string[];
  readonly tls: boolean;
  readonly credentials: { user?: string; pass?: string; token?: string };
  /** Starts the name of every subject, stream and bucket, so that installations can share a server. */
  readonly namespace: string;
  /** Starts every subject on which this user is answered, so that a server can keep others from listening. */
  readonly inbox: string;
}

/** Reads `nats://[user:password@ or token@]host[:port][/namespace]`, or several joined by commas. */
export function parseNatsUrl(text: string): NatsAddress {
  const urls = text.split(/,\s*(?![^,/]*@)/).map(parseOne);
  const signed = urls.find((url) => url.username !== '');
  const namespace = urls.map((url) => url.pathname.replace(/^\/|\/$/g, '')).find(Boolean) ?? 'precedent';
  if (!/^[a-z0-9][a-z0-9-]{0,47}$/.test(namespace)) {
    throw badUrl('its path is a namespace of up to 48 lower-case letters, digits and hyphens');
  }
  const credentials = signed ? credentialsIn(signed) : {};
  return {
    servers: urls.map((url) => `${url.hostname}:${url.port || 4222}`),
    tls: urls.some((url) => url.protocol === 'tls:'),
    credentials,
    namespace,
    inbox: credentials.user ? `_INBOX.${credentials.user.replace(/[^\w-]/g, '_')}` : '_INBOX',
  };
}

function parseOne(text: string): URL {
  const url = URL.parse(text.includes('://') ? text : `nats://${text}`);
  if (url?.hostname && ['nats:', 'tls:'].includes(url.protocol) && !url.search && !url.hash) return url;
  throw badUrl(
    'write it as nats://host:4222 or tls://user:password@host:4222, with the password percent-encoded',
  );
}

function credentialsIn({ username, password }: URL): NatsAddress['credentials'] {
  return password ? { user: unescape(username), pass: unescape(password) } : { token: unescape(username) };
}

/** Never quotes the URL, which may hold a password. */
function badUrl(advice: string): PrecedentError {
  return new PrecedentError('invalid-input', `Bad setting NATS_URL: ${advice}.`);
}

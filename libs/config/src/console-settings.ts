import { apiKey, baseUrl, httpUrl, PrecedentError } from '@precedent/contracts';
import { z } from 'zod';
import { AccessRules, type AccessRule } from './access-rules.js';

const HOPS_ADVICE = 'must be how many proxies stand in front, from 0 to 9';

export const ConsoleVariables = z.object({
  PRECEDENT_ADMIN_TOKEN: apiKey.optional(),
  PRECEDENT_CONSOLE_URL: baseUrl
    .refine(
      (url) => URL.parse(url)?.pathname === '/',
      'must have no path: the console needs a host of its own',
    )
    .optional(),
  PRECEDENT_ACCESS: AccessRules.default([]),
  PRECEDENT_SESSION_HOURS: z.coerce
    .number('must be a number')
    .positive('must be more than 0')
    .max(720, 'must be at most 720')
    .default(12),
  PRECEDENT_TRUSTED_PROXIES: z.string().regex(/^\d$/, HOPS_ADVICE).transform(Number).default(0),
  PRECEDENT_TRACE_URL: httpUrl.refine((url) => url.includes('{traceId}'), 'must hold {traceId}').optional(),
  PRECEDENT_OIDC_ISSUER: httpUrl
    .refine(isPrivateChannel, 'must be https, unless it is on loopback')
    .optional(),
  PRECEDENT_OIDC_CLIENT_ID: z.string().optional(),
  PRECEDENT_OIDC_CLIENT_SECRET: z.string().optional(),
  PRECEDENT_OIDC_SCOPES: z.string().default('email profile'),
  PRECEDENT_OIDC_GROUPS_CLAIM: z.string().default('groups'),
});

export interface OidcSettings {
  readonly issuer: string;
  readonly clientId: string;
  /** Undefined for a public client. */
  readonly clientSecret: string | undefined;
  readonly scopes: string;
  readonly groupsClaim: string;
  readonly redirectUrl: string;
}

export interface ConsoleSettings {
  readonly adminToken: string | undefined;
  /** The origin at which people reach the console. */
  readonly publicUrl: string | undefined;
  readonly rules: readonly AccessRule[];
  readonly sessionMs: number;
  readonly trustedProxies: number;
  /** Holds `{traceId}`. */
  readonly traceUrl: string | undefined;
  readonly oidc: OidcSettings | undefined;
}

type Variables = z.infer<typeof ConsoleVariables>;

export function consoleSettings(env: Variables): ConsoleSettings {
  const publicUrl = env.PRECEDENT_CONSOLE_URL && new URL(env.PRECEDENT_CONSOLE_URL).origin;
  return {
    adminToken: env.PRECEDENT_ADMIN_TOKEN,
    publicUrl,
    rules: env.PRECEDENT_ACCESS,
    sessionMs: Math.ceil(env.PRECEDENT_SESSION_HOURS * 3_600_000),
    trustedProxies: env.PRECEDENT_TRUSTED_PROXIES,
    traceUrl: env.PRECEDENT_TRACE_URL,
    oidc: oidcSettings(env, publicUrl),
  };
}

function oidcSettings(env: Variables, publicUrl: string | undefined): OidcSettings | undefined {
  const { PRECEDENT_OIDC_ISSUER: issuer, PRECEDENT_OIDC_CLIENT_ID: clientId } = env;
  if (!issuer && !clientId) return undefined;
  if (!issuer || !clientId || !publicUrl) {
    throw new PrecedentError(
      'invalid-input',
      'Bad setting: OIDC needs all of PRECEDENT_OIDC_ISSUER, PRECEDENT_OIDC_CLIENT_ID and PRECEDENT_CONSOLE_URL.',
    );
  }
  return {
    issuer,
    clientId,
    clientSecret: env.PRECEDENT_OIDC_CLIENT_SECRET,
    scopes: [...new Set(['openid', ...env.PRECEDENT_OIDC_SCOPES.split(/[\s,]+/)])].join(' '),
    groupsClaim: env.PRECEDENT_OIDC_GROUPS_CLAIM,
    redirectUrl: `${publicUrl}/auth/callback`,
  };
}

export const RemoteVariables = z.object({
  PRECEDENT_URL: baseUrl.optional(),
  PRECEDENT_TOKEN: apiKey.optional(),
  PRECEDENT_ADMIN_TOKEN: apiKey.optional(),
  PRECEDENT_ALLOW_HTTP: z.stringbool('must be true or false').default(false),
});

/** The server through which the command line works. */
export interface RemoteSettings {
  /** Does not end in a slash. */
  readonly url: string;
  readonly token: string;
}

export function remoteSettings(env: z.infer<typeof RemoteVariables>): RemoteSettings {
  const [url, token] = [env.PRECEDENT_URL, env.PRECEDENT_TOKEN ?? env.PRECEDENT_ADMIN_TOKEN];
  if (!url || !token) {
    throw new PrecedentError(
      'invalid-input',
      'Working through a server needs PRECEDENT_URL and PRECEDENT_TOKEN (or PRECEDENT_ADMIN_TOKEN). Set both, or neither to work on this machine.',
    );
  }
  if (env.PRECEDENT_ALLOW_HTTP || isPrivateChannel(url)) return { url, token };
  throw new PrecedentError(
    'invalid-input',
    `PRECEDENT_URL is plain http, so the token and your code would cross the network unencrypted. Use https, or set PRECEDENT_ALLOW_HTTP=true.`,
  );
}

export function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(URL.parse(url)?.hostname ?? '');
}

function isPrivateChannel(url: string): boolean {
  return URL.parse(url)?.protocol === 'https:' || isLoopback(url);
}

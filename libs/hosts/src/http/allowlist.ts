import { MARKER, PrecedentError } from '@precedent/contracts';
import { z } from 'zod';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** One kind of request that an adviser may make. */
export interface Rule {
  readonly method: Method;
  /** Below the API's address. `:name` stands for one name, and `#name` for one number. */
  readonly path: string;
  /** Strict at every level, so that no other field gets through. Without it, there can be no body. */
  readonly body?: z.ZodType;
  /** Whether it can be repeated after an unknown outcome, as every GET can. */
  readonly isRepeatable?: boolean;
}

/** The text of one of the bot's own comments. */
export const MarkedText = z.string().regex(MARKER);

export function reads(...paths: string[]): Rule[] {
  return paths.map((path) => ({ method: 'GET', path }));
}

/** No escapes and no dot segments, so a path cannot mean one thing here and another to the host. */
export function isName(segment: string): boolean {
  return /^(?!\.{1,2}$)[\w.-]+$/.test(segment);
}

export interface Outgoing {
  readonly method: Method;
  /** A path below the API's address with any query, or a whole address that the host gave. */
  readonly target: string;
  /** The very text that is sent. */
  readonly json: string | undefined;
}

/** Gives the address to call and the rule that allows it, or throws. */
export function admit(apiUrl: string, rules: readonly Rule[], request: Outgoing): { url: URL; rule: Rule } {
  const { method, target, json } = request;
  const api = new URL(apiUrl);
  const address = target.startsWith('/') ? apiUrl + target : target;
  const url = URL.parse(address);
  if (url?.origin !== api.origin || url.username || url.password) {
    throw new PrecedentError(
      'invalid-input',
      `${api.host} pointed to ${url?.origin ?? 'a malformed address'}, which was not followed. ` +
        'If the host has moved, set its new address.',
    );
  }

  const root = api.pathname.replace(/\/$/, '');
  const isNormal = /^https?:\/\/[^/\\]+([^?]*)/.exec(address)?.[1] === url.pathname;
  const isPlain = isNormal && url.pathname.startsWith(`${root}/`) && (method === 'GET' || !url.search);
  const path = url.pathname.slice(root.length);
  const rule = rules.find((one) => one.method === method && fits(one.path, path) && accepts(one, json));
  if (isPlain && rule) return { url, rule };
  throw new PrecedentError(
    'internal',
    `${method} ${url.pathname} was not sent: Precedent only advises, and this is not on its allowlist.`,
  );
}

function fits(template: string, path: string): boolean {
  const [wanted, given] = [template.split('/'), path.split('/')];
  return (
    wanted.length === given.length &&
    given.every((segment, at) => {
      if (wanted[at]?.startsWith(':')) return isName(segment);
      return wanted[at]?.startsWith('#') ? /^\d+$/.test(segment) : wanted[at] === segment;
    })
  );
}

function accepts({ body }: Rule, json: string | undefined): boolean {
  if (!body || json === undefined) return !body && json === undefined;
  // Some releases of zod pass over a key named `__proto__`, even in a strict object.
  return !/[{,]"__proto__":/.test(json) && body.safeParse(JSON.parse(json)).success;
}

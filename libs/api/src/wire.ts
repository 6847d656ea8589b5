import type { RouteKey } from './table.js';

export const CSRF_HEADER = 'x-csrf-token';

export interface Address {
  readonly method: string;
  /** With `/api` before it, and `{name}` for each field that it holds. */
  readonly path: string;
  readonly params: readonly string[];
  readonly hasBody: boolean;
}

export function addressOf(key: RouteKey): Address {
  const [method = '', path = ''] = key.split(' ');
  const params = [...path.matchAll(/(?<=\{)\w+/g)].map(([name]) => name);
  return { method, path: `/api${path}`, params, hasBody: method !== 'GET' && method !== 'DELETE' };
}

export interface WireRequest {
  readonly method: string;
  /** From `/api` on, with its query. */
  readonly url: string;
  /** JSON. */
  readonly body?: string;
}

/** Lays a route's input out as a request. */
export function requestOf(key: RouteKey, input: object): WireRequest {
  const { method, path, params, hasBody } = addressOf(key);
  const fields = new Map<string, unknown>(Object.entries(input));
  const url = path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(textOf(fields.get(name))));
  const rest = [...fields].filter(([name, value]) => value !== undefined && !params.includes(name));
  if (hasBody) return { method, url, body: JSON.stringify(Object.fromEntries(rest)) };
  const query = new URLSearchParams(
    rest.map(([name, value]): [string, string] => [name, textOf(value)]),
  ).toString();
  return { method, url: query ? `${url}?${query}` : url };
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

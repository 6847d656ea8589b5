import { createHmac } from 'node:crypto';
import type { ApiAnswer, ApiCall } from './dialect.js';

/** Thrown by a handler to answer at once. */
export class Rejection extends Error {
  constructor(readonly answer: ApiAnswer) {
    super(`Rejected with ${answer.status}`);
  }
}

export interface RoutedCall extends ApiCall {
  readonly params: Readonly<Record<string, string | undefined>>;
}

/** By method and path, such as `GET /repos/{owner}/{repo}`. */
export type Routes = Readonly<Record<string, (call: RoutedCall) => ApiAnswer>>;

export function matchPath(template: string, path: string): Record<string, string> | undefined {
  const [wanted, given] = [template.split('/'), path.split('/')];
  const pairs = wanted.map((segment, at) => [segment, given[at] ?? ''] as const);
  if (wanted.length !== given.length || pairs.some(([a, b]) => a !== b && !a.startsWith('{')))
    return undefined;
  return Object.fromEntries(pairs.filter(([a]) => a.startsWith('{')).map(([a, b]) => [a.slice(1, -1), b]));
}

/** A call with no route, such as a merge, is a fault. */
export function dispatch(routes: Routes, call: ApiCall): ApiAnswer {
  for (const [route, handle] of Object.entries(routes)) {
    const params = matchPath(route, `${call.method} ${call.path}`);
    if (!params) continue;
    try {
      return handle({ ...call, params });
    } catch (error) {
      if (error instanceof Rejection) return error.answer;
      throw error;
    }
  }
  throw new Error('an adviser has no use for this route');
}

export interface Slice<T> {
  readonly items: T[];
  readonly next: URL | undefined;
}

/** The page that the address asks for. */
export function sliceOf<T>(all: readonly T[], url: URL, size: number): Slice<T> {
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  return {
    items: all.slice((page - 1) * size, page * size),
    next: page * size < all.length ? next : undefined,
  };
}

export function signature(secret: string, body: string): string {
  return `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
}

import { SCHEMAS, type Answer, type Received, type RouteKey } from '@precedent/api';
import type { Response } from 'express';
import { z } from 'zod';
import type { Caller } from '../access/caller.js';
import { checked } from '../http/input.js';

/** Yields events until its last one, or until the signal says that nobody listens. */
export type Events<T = unknown> = (signal: AbortSignal) => AsyncIterable<T>;

/** A route of the table, with what answers it. */
export interface Endpoint {
  readonly key: RouteKey;
  run(fields: unknown, caller: Caller, response: Response): Promise<{ body: unknown } | { events: Events }>;
}

export interface RouteGroup {
  endpoints(): Endpoint[];
}

/** Its `scope` may be a repository's address, so it checks the scope that this turns out to name. */
const RESOLVES_SCOPE: RouteKey = 'GET /pulls';

export function answer<K extends RouteKey>(
  key: K,
  handle: (input: Received<K>, caller: Caller, response: Response) => Answer<K> | Promise<Answer<K>>,
): Endpoint {
  return {
    key,
    run: async (fields, caller, response) => ({
      body: await handle(inputOf(key, fields, caller), caller, response),
    }),
  };
}

/** `open` fails before anything is sent, so that a refusal has its own status. */
export function stream<K extends RouteKey>(
  key: K,
  open: (input: Received<K>, caller: Caller) => Promise<Events<Answer<K>>>,
): Endpoint {
  return {
    key,
    run: async (fields, caller) => ({ events: await open(inputOf(key, fields, caller), caller) }),
  };
}

/** No handler gets input that names a scope in which its caller lacks the route's role. */
export function inputOf<K extends RouteKey>(key: K, fields: unknown, caller: Caller): Received<K> {
  const input = checked(SCHEMAS[key].input, fields);
  const scope = z.object({ scope: z.string() }).safeParse(input).data?.scope;
  if (scope !== undefined && key !== RESOLVES_SCOPE) caller.requireRole(scope);
  return input;
}

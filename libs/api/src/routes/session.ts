import { FindHostedScopes, Scope } from '@precedent/contracts';
import { z } from 'zod';
import { ROLES } from '../roles.js';
import { Nothing, route } from '../route.js';

export const Session = z.object({
  name: z.string(),
  role: z.enum(ROLES),
  /** Scopes, or prefixes that end in a slash. Null is all of them. */
  scopes: z.array(z.string()).nullable(),
  /** Goes in `x-csrf-token` with every request but a GET. Null for a bearer token, which needs none. */
  csrfToken: z.string().nullable(),
  /** The services that did not answer. What they would have said below is null or empty. */
  silent: z.array(z.enum(['reasoning', 'gateway', 'workflow'])),
  /** Null when none is configured. */
  model: z.string().nullable(),
  hosts: FindHostedScopes.output.shape.hosts,
  /** Whether this is the sample team of `precedent demo`. */
  isSample: z.boolean(),
  /** An address with `{traceId}` in it. */
  traceUrl: z.string().nullable(),
});
export type Session = z.infer<typeof Session>;

export const KnownScope = z.object({
  scope: Scope,
  lastReviewedAt: z.iso.datetime().optional(),
  /** The caller's role here, which may be less than the session's. */
  role: z.enum(ROLES),
  hasMemory: z.boolean(),
  /** Set where `GET /pulls` has something to list. */
  repository: z.enum(['hosted', 'local']).optional(),
});
export type KnownScope = z.infer<typeof KnownScope>;

export const SESSION_ROUTES = {
  'GET /session': route({
    role: 'viewer',
    summary: 'Who is signed in, and what this installation has',
    input: Nothing,
    output: Session,
  }),
  'DELETE /session': route({ role: 'viewer', summary: 'Sign out', input: Nothing, output: Nothing }),
  'GET /openapi.json': route({
    role: 'viewer',
    summary: 'This API as an OpenAPI document',
    input: Nothing,
    output: z.record(z.string(), z.unknown()),
  }),
  'GET /scopes': route({
    role: 'viewer',
    summary:
      'The scopes that have reviews or memory, the latest reviewed first, as far as the services answer',
    input: Nothing,
    output: z.object({ scopes: z.array(KnownScope) }),
  }),
};

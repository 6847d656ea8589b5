// A token can be made for any scope, so these need an operator of all of them.
import { z } from 'zod';
import { ROLES } from '../roles.js';
import { Id, Nothing, route } from '../route.js';

export const NewToken = z.object({
  /** What its verdicts and memories are signed with. */
  name: z.string().regex(/^[\w.@+-]{1,64}$/, 'must be 1 to 64 letters, digits or any of _.@+-'),
  role: z.enum(ROLES),
  /** Each is a scope, a prefix that ends in `/*`, or `*`. */
  scopes: z.array(z.string().max(300)).min(1).max(100),
  days: z.int().min(1).max(3650).default(90),
});
export type NewToken = z.infer<typeof NewToken>;

export const IssuedToken = NewToken.omit({ days: true }).extend({
  id: z.string(),
  createdBy: z.string(),
  createdAt: z.iso.datetime(),
  expiresAt: z.iso.datetime(),
});
export type IssuedToken = z.infer<typeof IssuedToken>;

export const TOKEN_ROUTES = {
  'GET /tokens': route({
    role: 'operator',
    summary: 'The tokens that were issued, newest first. Needs every scope',
    input: Nothing,
    output: z.object({ tokens: z.array(IssuedToken) }),
  }),
  'POST /tokens': route({
    role: 'operator',
    summary: 'Issue a token, which is shown this once. Needs every scope',
    input: NewToken,
    output: IssuedToken.extend({ token: z.string() }),
  }),
  'DELETE /tokens/{id}': route({
    role: 'operator',
    summary: 'Revoke a token and end its sessions. Needs every scope',
    input: Id,
    output: IssuedToken,
  }),
};

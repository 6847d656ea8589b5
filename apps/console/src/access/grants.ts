import { mayActAs, ROLES, type Role } from '@precedent/api';
import type { AccessRule } from '@precedent/config';
import { isWithin, type Scope } from '@precedent/contracts';
import { z } from 'zod';

export interface Grant {
  readonly role: Role;
  /** Each is a scope, a prefix that ends in `/*`, or `*`. */
  readonly scopes: readonly string[];
}

/** Who is asking. */
export interface Principal {
  /** What verdicts and memories are signed with. */
  readonly name: string;
  readonly grants: readonly Grant[];
}

/** What an identity provider vouched for. `email` is set only if it is verified. */
export const Identity = z.object({
  subject: z.string(),
  email: z.string().optional(),
  groups: z.array(z.string()),
});
export type Identity = z.infer<typeof Identity>;

const EVERY_SCOPE = '*';
export const ADMIN: Principal = { name: 'admin', grants: [{ role: 'operator', scopes: [EVERY_SCOPE] }] };

export function grantsOf(identity: Identity, rules: readonly AccessRule[]): Grant[] {
  const { subject, email, groups } = identity;
  const values = {
    sub: [subject],
    email: email === undefined ? [] : [email, email.replace(/^[^@]+(?=@[^@]+$)/, '*')],
    group: groups,
  };
  return rules
    .filter(({ who }) => who.some(({ claim, value }) => values[claim].includes(value)))
    .map(({ role, scopes }) => ({ role, scopes }));
}

/** The strongest role in a scope or, with none given, anywhere. */
export function roleOf(principal: Principal, scope?: Scope): Role | undefined {
  return ROLES.findLast((role) => {
    const within = scopesOf(principal, role);
    return scope === undefined ? within?.length !== 0 : isWithin(scope, within);
  });
}

/** Where somebody has at least this role, as the bus's `within` says it. Undefined is everywhere. */
export function scopesOf({ grants }: Principal, role: Role): string[] | undefined {
  const patterns = grants.flatMap((grant) => (mayActAs(grant.role, role) ? grant.scopes : []));
  if (patterns.includes(EVERY_SCOPE)) return undefined;
  return [...new Set(patterns.map((pattern) => pattern.replace(/\*$/, '')))];
}

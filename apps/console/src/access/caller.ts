import { mayActAs, type Role } from '@precedent/api';
import { hasCode, isOrganisationScope, PrecedentError, type Scope } from '@precedent/contracts';
import { AccessError } from '../http/access-error.js';
import type { User } from './auth.service.js';
import { roleOf, scopesOf } from './grants.js';

const NO_SUCH_SCOPE = 'There is no such scope, or you may not see it.';

/** Somebody who is signed in and calls a route, with the role that this route needs. */
export class Caller {
  /** Their highest role in any scope. */
  readonly role: Role;

  constructor(
    readonly user: User,
    private readonly needed: Role,
  ) {
    const role = roleOf(user);
    if (!role || !mayActAs(role, needed)) throw roleTooLow(needed, '');
    this.role = role;
  }

  get name(): string {
    return this.user.name;
  }

  /** The scopes in which they may call this route. Undefined is all of them. */
  get within(): string[] | undefined {
    return scopesOf(this.user, this.needed);
  }

  roleIn(scope: Scope): Role | undefined {
    return roleOf(this.user, scope);
  }

  requireRole(scope: Scope, needed = this.needed, missing = NO_SUCH_SCOPE): void {
    const held = this.roleIn(scope);
    if (!held) throw new PrecedentError('not-found', missing);
    if (!mayActAs(held, needed)) throw roleTooLow(needed, ' in this scope');
    // What is taught there holds in every repository of the organisation.
    if (needed !== 'viewer' && held !== 'operator' && isOrganisationScope(scope))
      throw roleTooLow('operator', " in an organisation's scope");
  }

  requireRoleEverywhere(): void {
    if (this.within) throw roleTooLow(this.needed, ' in every scope');
  }

  /** Fails with the same message whether the thing does not exist or is in a scope that they may not see. */
  async find<T extends { readonly scope: Scope }>(what: string, lookUp: Promise<T | undefined>): Promise<T> {
    const missing = `There is no such ${what}, or you may not see it.`;
    const found = await unlessMissing(lookUp);
    if (!found) throw new PrecedentError('not-found', missing);
    this.requireRole(found.scope, this.needed, missing);
    return found;
  }
}

export function unlessMissing<T>(lookUp: Promise<T>): Promise<T | undefined> {
  return lookUp.catch((error: unknown) => {
    if (hasCode(error, 'not-found')) return undefined;
    throw error;
  });
}

function roleTooLow(needed: Role, where: string): AccessError {
  return new AccessError('forbidden', `This needs the ${needed} role${where}. Ask an operator for it.`);
}

import { mayActAs, type Role } from '@precedent/api';
import { hasCode, PrecedentError, type Scope } from '@precedent/contracts';
import { Refusal } from '../http/refusal.js';
import type { Visitor } from './door.service.js';
import { roleOf, scopesOf } from './grants.js';

const NO_SUCH_SCOPE = 'There is no such scope, or you may not see it.';

/** Somebody who is signed in and calls a route, with the role that this route needs. */
export class Caller {
  /** The strongest that they have anywhere. */
  readonly role: Role;

  constructor(
    readonly visitor: Visitor,
    private readonly needed: Role,
  ) {
    const role = roleOf(visitor);
    if (!role || !mayActAs(role, needed)) throw tooLow(needed, '');
    this.role = role;
  }

  get name(): string {
    return this.visitor.name;
  }

  /** The scopes in which they may call this route. Undefined is all of them. */
  get within(): string[] | undefined {
    return scopesOf(this.visitor, this.needed);
  }

  roleIn(scope: Scope): Role | undefined {
    return roleOf(this.visitor, scope);
  }

  need(scope: Scope, needed = this.needed, missing = NO_SUCH_SCOPE): void {
    const held = this.roleIn(scope);
    if (!held) throw new PrecedentError('not-found', missing);
    if (!mayActAs(held, needed)) throw tooLow(needed, ' in this scope');
  }

  needEveryScope(): void {
    if (this.within) throw tooLow(this.needed, ' in every scope');
  }

  /** What lies in a scope that they may not see is missing, in the same words as what does not exist. */
  async find<T extends { readonly scope: Scope }>(what: string, lookUp: Promise<T | undefined>): Promise<T> {
    const missing = `There is no such ${what}, or you may not see it.`;
    const found = await unlessMissing(lookUp);
    if (!found) throw new PrecedentError('not-found', missing);
    this.need(found.scope, this.needed, missing);
    return found;
  }
}

export function unlessMissing<T>(lookUp: Promise<T>): Promise<T | undefined> {
  return lookUp.catch((error: unknown) => {
    if (hasCode(error, 'not-found')) return undefined;
    throw error;
  });
}

function tooLow(needed: Role, where: string): Refusal {
  return new Refusal('forbidden', `This needs the ${needed} role${where}. Ask an operator for it.`);
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  FindHostedScopes,
  hasCode,
  LocateHostedRepository,
  PrecedentError,
  type ChangeRef,
  type RepositoryRef,
} from '@precedent/contracts';
import { AccessError } from '../http/access-error.js';
import type { Caller } from './caller.js';

/** Reading a repository needs a role in its own scope, since the server's host tokens can read more than a caller may. */
@Injectable()
export class RepositoryAccess {
  constructor(private readonly bus: Bus) {}

  async requireRole(caller: Caller, repository: RepositoryRef | undefined): Promise<void> {
    if (!repository || !caller.within) return;
    const { host, owner, name } = repository;
    const { hosts } = await this.bus.request(FindHostedScopes, {});
    const site = hosts.find((one) => one.name === host);
    if (!site) throw new PrecedentError('invalid-input', `The host ${host} is not configured on the server.`);
    const { scope } = await this.bus.request(LocateHostedRepository, {
      address: `${site.url}/${owner}/${name}`,
    });
    caller.requireRole(scope);
  }

  /** For work that can go on without the repository. */
  allows(caller: Caller, repository: RepositoryRef): Promise<boolean> {
    return this.requireRole(caller, repository).then(
      () => true,
      (error: unknown) => {
        if (error instanceof AccessError || hasCode(error, 'not-found', 'invalid-input')) return false;
        throw error;
      },
    );
  }

  requireRoleForChange(caller: Caller, change: ChangeRef): Promise<void> {
    if (change.kind === 'pull') return this.requireRole(caller, change.pull);
    return this.requireRole(caller, change.kind === 'hosted' ? change.repository : undefined);
  }
}

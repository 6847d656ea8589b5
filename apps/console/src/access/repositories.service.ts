import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  hasCode,
  ListRepositories,
  LocateHostedRepository,
  PrecedentError,
  type ChangeRef,
  type RepositoryRef,
} from '@precedent/contracts';
import { Refusal } from '../http/refusal.js';
import type { Caller } from './caller.js';

/** The server's host tokens reach further than a caller may. So to read a repository, they need its own scope. */
@Injectable()
export class Repositories {
  constructor(private readonly bus: Bus) {}

  async need(caller: Caller, repository: RepositoryRef | undefined): Promise<void> {
    if (!repository || !caller.within) return;
    const { host, owner, name } = repository;
    const { hosts } = await this.bus.request(ListRepositories, { within: [] });
    const site = hosts.find((one) => one.name === host);
    if (!site) throw new PrecedentError('invalid-input', `The host ${host} is not configured on the server.`);
    const { scope } = await this.bus.request(LocateHostedRepository, {
      address: `${site.url}/${owner}/${name}`,
    });
    caller.need(scope);
  }

  /** For work that can go on without the repository. */
  allows(caller: Caller, repository: RepositoryRef): Promise<boolean> {
    return this.need(caller, repository).then(
      () => true,
      (error: unknown) => {
        if (error instanceof Refusal || hasCode(error, 'not-found', 'invalid-input')) return false;
        throw error;
      },
    );
  }

  needThatOf(caller: Caller, change: ChangeRef): Promise<void> {
    if (change.kind === 'pull') return this.need(caller, change.pull);
    return this.need(caller, change.kind === 'hosted' ? change.repository : undefined);
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  FindHostedCommit,
  hasCode,
  LocateHostedRepository,
  PATIENTLY,
  PrecedentError,
  type RepositoryRef,
} from '@precedent/contracts';
import type { Caller } from '../access/caller.js';
import { RepositoryAccess } from '../access/repository-access.service.js';
import { answer, type Endpoint, type RouteGroup } from '../api/endpoint.js';

/** It follows from names alone, so it says nothing of whether such a repository exists. */
const NOT_READABLE =
  "No remote of it is a repository on the server's hosts in which you have the reviewer role.";
const NOT_PUSHED = 'The host has neither it nor a recent ancestor of it. Push the branch that it is on.';

@Injectable()
export class HostedBaseRoutes implements RouteGroup {
  constructor(
    private readonly bus: Bus,
    private readonly repositories: RepositoryAccess,
  ) {}

  endpoints(): Endpoint[] {
    return [
      answer('POST /repository/base', async ({ scope, addresses, commits, pushed }, caller) => {
        caller.requireRole(scope);
        const found: { repository: RepositoryRef; commit: string }[] = [];
        const problems: string[] = [];
        // The scope names the repository where a remote does not, as with an alias in the user's SSH settings.
        for (const repository of await this.readable([scope, ...addresses], caller)) {
          const nearer = commits.slice(0, found[0] && commits.indexOf(found[0].commit));
          if (nearer.length === 0) break;
          try {
            const asked = { repository, commits: nearer, pushed };
            const { commit } = await this.bus.request(FindHostedCommit, asked, PATIENTLY);
            if (commit === undefined) problems.push(NOT_PUSHED);
            else found.unshift({ repository, commit });
          } catch (error) {
            if (!(error instanceof PrecedentError) || error.code === 'internal') throw error;
            problems.push(error.message);
          }
        }
        return found[0] ? { base: found[0] } : { problem: problems[0] ?? NOT_READABLE };
      }),
    ];
  }

  /** No host is asked about a repository in which the caller has no role. */
  private async readable(addresses: readonly string[], caller: Caller): Promise<RepositoryRef[]> {
    const byScope = new Map<string, RepositoryRef>();
    for (const address of addresses) {
      const hosted = await this.bus.request(LocateHostedRepository, { address }).catch((error: unknown) => {
        if (hasCode(error, 'invalid-input')) return undefined;
        throw error;
      });
      if (hosted && (await this.repositories.allows(caller, hosted.repository)))
        byScope.set(hosted.scope, hosted.repository);
    }
    return [...byScope.values()];
  }
}

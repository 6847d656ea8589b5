import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { hasCode, ListBranches, ListOpenPulls, LocateHostedRepository } from '@precedent/contracts';
import { unlessMissing } from '../access/caller.js';
import { answer, type Endpoint, type RouteGroup } from '../api/endpoint.js';

@Injectable()
export class PullRoutes implements RouteGroup {
  constructor(private readonly bus: Bus) {}

  endpoints(): Endpoint[] {
    const { bus } = this;
    return [
      answer('GET /repository', (address, caller) =>
        caller.find('repository', bus.request(LocateHostedRepository, address)),
      ),
      answer('GET /pulls', async ({ scope: address }, caller) => {
        const hosted = await bus.request(LocateHostedRepository, { address }).catch((error: unknown) => {
          // An address has to be on a host. A bare name may be that of a local repository.
          if (hasCode(error, 'invalid-input') && !/:\/\/|@/.test(address)) return undefined;
          throw error;
        });
        const scope = hosted?.scope ?? address;
        caller.requireRole(scope);
        if (hosted) {
          const open = await bus.request(ListOpenPulls, { repository: hosted.repository });
          return { scope, ...open, branches: [] };
        }
        const local = await unlessMissing(bus.request(ListBranches, { scope }));
        return { scope, pulls: [], branches: local?.branches ?? [], hasMore: false };
      }),
    ];
  }
}

import { Injectable } from '@nestjs/common';
import { log } from '@precedent/telemetry';
import { Tokens } from '../access/tokens.store.js';
import { answer, type Endpoint, type RouteGroup } from '../api/endpoint.js';
import { refuseSecrets } from '../http/input.js';

@Injectable()
export class TokenRoutes implements RouteGroup {
  constructor(private readonly tokens: Tokens) {}

  endpoints(): Endpoint[] {
    return [
      answer('GET /tokens', async (_, caller) => {
        caller.requireRoleEverywhere();
        return { tokens: await this.tokens.list() };
      }),
      answer('POST /tokens', async (wanted, caller) => {
        caller.requireRoleEverywhere();
        await refuseSecrets("The token's name or scope", [wanted.name, ...wanted.scopes]);
        const issued = await this.tokens.create(wanted, caller.name);
        log.info({ tokenId: issued.id, role: issued.role }, 'A token was issued');
        return issued;
      }),
      answer('DELETE /tokens/{id}', async ({ id }, caller) => {
        caller.requireRoleEverywhere();
        const revoked = await this.tokens.revoke(id);
        log.info({ tokenId: id }, 'A token was revoked');
        return revoked;
      }),
    ];
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { answer, type Endpoint, type RouteGroup } from '../api/endpoint.js';

@Injectable()
export class DeadLetterRoutes implements RouteGroup {
  constructor(private readonly bus: Bus) {}

  endpoints(): Endpoint[] {
    return [
      answer('GET /dead-letters', async (_, caller) => {
        caller.requireRoleEverywhere();
        return { letters: await this.bus.deadLetters() };
      }),
      answer('POST /dead-letters/{id}/replay', async ({ id }, caller) => {
        caller.requireRoleEverywhere();
        await this.bus.replayDeadLetter(id);
        return {};
      }),
      answer('DELETE /dead-letters/{id}', async ({ id }, caller) => {
        caller.requireRoleEverywhere();
        await this.bus.discardDeadLetter(id);
        return {};
      }),
    ];
  }
}

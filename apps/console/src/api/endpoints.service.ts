import { Inject, Injectable } from '@nestjs/common';
import { ROUTE_KEYS, type RouteKey } from '@precedent/api';
import type { Endpoint, RouteGroup } from './endpoint.js';
import { BusForwarder } from './forwarder.service.js';

export const ROUTE_GROUPS = Symbol('route groups');

/** The handler of each route in the table. The console refuses to start if a route has no scope check. */
@Injectable()
export class Endpoints {
  readonly byKey: ReadonlyMap<RouteKey, Endpoint>;

  constructor(@Inject(ROUTE_GROUPS) groups: readonly RouteGroup[], forwarder: BusForwarder) {
    const written = groups.flatMap((group) => group.endpoints());
    this.byKey = new Map(
      ROUTE_KEYS.map((key) => {
        const endpoint = written.find((one) => one.key === key) ?? forwarder.plain(key);
        if (!endpoint) throw new Error(`${key} names no scope, so it needs a handler or a guard of its own.`);
        return [key, endpoint];
      }),
    );
  }
}

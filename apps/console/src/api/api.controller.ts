import { All, Controller, Req, Res } from '@nestjs/common';
import { addressOf, fieldsOfQuery, ROUTES, type Route, type RouteKey } from '@precedent/api';
import { LIMITS, PrecedentError } from '@precedent/contracts';
import { annotateSpan, asService, inSpan } from '@precedent/telemetry';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { AuthService } from '../access/auth.service.js';
import { Caller } from '../access/caller.js';
import { withoutOthersEvidence } from '../access/shared-memory.js';
import { checked, readJson, refuseSecrets } from '../http/input.js';
import { Output } from '../http/output.service.js';
import { Endpoints } from './endpoints.service.js';
import { matchRoute } from './match-route.js';
import { Streams } from './streams.service.js';

/** A change grows as JSON, and may hold whole files. Any other body has to fit one message on the bus. */
const BODY_BYTES: Partial<Record<RouteKey, number>> = {
  'POST /reviews': 2 * LIMITS.patchBytes,
  'POST /comparisons': 2 * LIMITS.patchBytes,
  'PUT /explorations/{id}': 256 * 1024,
};

const Scoped = z.object({ scope: z.string().max(300) });

/** Handles all of /api. It checks the user, route, role, input and scope, in that order, before any work. */
@Controller('api')
export class ApiController {
  constructor(
    private readonly auth: AuthService,
    private readonly endpoints: Endpoints,
    private readonly streams: Streams,
    private readonly output: Output,
  ) {}

  @All(['', '*rest'])
  handle(@Req() request: Request, @Res() response: Response): Promise<void> {
    return asService('console', () => inSpan('api', {}, () => this.serve(request, response)));
  }

  private async serve(request: Request, response: Response): Promise<void> {
    const user = await this.auth.authenticate(request);
    const match = matchRoute(request.method, request.path);
    const endpoint = match && this.endpoints.byKey.get(match.key);
    if (!endpoint) throw new PrecedentError('not-found', 'There is no such route. See /api/openapi.json.');
    // Never the address itself, which may hold a path or the words of a search.
    annotateSpan({ 'http.route': match.key });

    const route: Route = ROUTES[match.key];
    const caller = new Caller(user, route.role);
    const { hasBody } = addressOf(match.key);
    const fields = hasBody
      ? checked(z.looseObject({}), await readJson(response, BODY_BYTES[match.key] ?? LIMITS.messageBytes))
      : fieldsOfQuery(route, new URLSearchParams(request.originalUrl.replace(/^[^?]*/, '')));
    // A remote's address is easily pasted as a scope, with its credentials.
    const scopes = [fields, fields.from].map((part) => Scoped.safeParse(part).data?.scope);
    if (hasBody) await refuseSecrets('The scope', scopes);

    const result = await endpoint.run({ ...fields, ...match.params }, caller, response);
    if ('events' in result) await this.streams.send(response, caller, result.events);
    else this.output.json(response, route.status ?? 200, result.body, withoutOthersEvidence(caller));
  }
}

import { Injectable } from '@nestjs/common';
import type { Answer, KnownScope, Received, Session } from '@precedent/api';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  CountRemarks,
  CountReviews,
  CountVerdicts,
  FindHostedScopes,
  GetModel,
  hasCode,
  ListMemoryScopes,
  ListRepositories,
  ListReviewedScopes,
  PrecedentError,
} from '@precedent/contracts';
import { AuthService } from '../access/auth.service.js';
import type { Caller } from '../access/caller.js';
import { answer, type Endpoint, type RouteGroup } from '../api/endpoint.js';
import { BusForwarder } from '../api/forwarder.service.js';
import { openApiDocument } from '../api/openapi.js';
import { ConsoleOptions } from '../console-options.js';
import { everyDay, periodOf } from './days.js';

/** What somebody can see of the installation as a whole. */
@Injectable()
export class OverviewRoutes implements RouteGroup {
  private document: Answer<'GET /openapi.json'> | undefined;

  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly options: ConsoleOptions,
    private readonly auth: AuthService,
    private readonly forward: BusForwarder,
  ) {}

  endpoints(): Endpoint[] {
    return [
      answer('GET /session', (_, caller) => this.session(caller)),
      answer('DELETE /session', async (_, __, response) => {
        await this.auth.signOut(response);
        return {};
      }),
      answer('GET /openapi.json', () => (this.document ??= openApiDocument())),
      answer('GET /scopes', async (_, caller) => ({ scopes: await this.scopes(caller) })),
      answer('GET /insights', (asked, caller) => this.insights(asked, caller)),
      // One model serves every scope.
      this.forward.guarded('GET /model', () => undefined),
    ];
  }

  private async session({ name, role, within, user }: Caller): Promise<Session> {
    // The pages need this answer to show anything, even that a service is down.
    const [reasoning, gateway, workflow] = await Promise.all([
      unlessDown(this.bus.request(GetModel, {})),
      unlessDown(this.bus.request(FindHostedScopes, {})),
      unlessDown(this.bus.request(ListRepositories, { within: [] })),
    ]);
    const answers = { reasoning, gateway, workflow };
    return {
      name,
      role,
      scopes: within ?? null,
      csrfToken: user.csrfToken ?? null,
      silent: (['reasoning', 'gateway', 'workflow'] as const).filter((service) => !answers[service]),
      model: reasoning?.model ?? null,
      hosts: gateway?.hosts ?? [],
      isSample: this.options.isSample,
      traceUrl: this.settings.console.traceUrl ?? null,
    };
  }

  private async scopes(caller: Caller): Promise<KnownScope[]> {
    const { within } = caller;
    const [reviewed, remembered, known] = await Promise.all([
      unlessDown(this.bus.request(ListReviewedScopes, { within })),
      unlessDown(this.bus.request(ListMemoryScopes, { within })),
      unlessDown(this.bus.request(ListRepositories, { within })),
    ]);
    if (!reviewed && !remembered)
      throw new PrecedentError(
        'unavailable',
        'Neither reasoning nor memory answers. Check that they are running.',
      );
    const reviewedAt = new Map(reviewed?.scopes.map(({ scope, lastReviewedAt }) => [scope, lastReviewedAt]));
    const kinds = new Map(known?.repositories.map(({ scope, kind }) => [scope, kind]));
    const withMemory = new Set(remembered?.scopes);
    return [...new Set([...reviewedAt.keys(), ...withMemory, ...kinds.keys()])]
      .flatMap((scope) => {
        const role = caller.roleIn(scope);
        const facts = { lastReviewedAt: reviewedAt.get(scope), repository: kinds.get(scope) };
        return role ? { scope, role, hasMemory: withMemory.has(scope), ...facts } : [];
      })
      .sort(
        (a, b) =>
          (b.lastReviewedAt ?? '').localeCompare(a.lastReviewedAt ?? '') || a.scope.localeCompare(b.scope),
      );
  }

  private async insights(
    asked: Received<'GET /insights'>,
    { within }: Caller,
  ): Promise<Answer<'GET /insights'>> {
    const query = { ...periodOf(asked), scope: asked.scope, within };
    const [reviews, verdicts, remarks] = await Promise.all([
      this.bus.request(CountReviews, query),
      this.bus.request(CountVerdicts, query),
      this.bus.request(CountRemarks, query),
    ]);
    return { days: everyDay(query, [...reviews.days, ...verdicts.days, ...remarks.days]) };
  }
}

function unlessDown<T>(asked: Promise<T>): Promise<T | undefined> {
  return asked.catch((error: unknown) => {
    if (hasCode(error, 'unavailable')) return undefined;
    throw error;
  });
}

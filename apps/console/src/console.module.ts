import { Module, type DynamicModule, type NestModule } from '@nestjs/common';
import { APP_FILTER, HttpAdapterHost } from '@nestjs/core';
import { Settings } from '@precedent/config';
import compression from 'compression';
import type { Express } from 'express';
import { AuthService } from './access/auth.service.js';
import { Cookies } from './access/cookies.js';
import { SignInLinks } from './access/links.store.js';
import { RepositoryAccess } from './access/repository-access.service.js';
import { Sessions } from './access/sessions.store.js';
import { SignInController } from './access/sign-in.controller.js';
import { Tokens } from './access/tokens.store.js';
import { ApiController } from './api/api.controller.js';
import type { RouteGroup } from './api/endpoint.js';
import { Endpoints, ROUTE_GROUPS } from './api/endpoints.service.js';
import { BusForwarder } from './api/forwarder.service.js';
import { Streams } from './api/streams.service.js';
import { ConsoleOptions } from './console-options.js';
import { ErrorsFilter } from './http/errors.filter.js';
import { noStore, securityHeaders } from './http/headers.js';
import { Output } from './http/output.service.js';
import { DeadLetterRoutes } from './installation/dead-letter.routes.js';
import { ExpiryCleaner } from './installation/expiry-cleaner.service.js';
import { OverviewRoutes } from './installation/overview.routes.js';
import { TokenRoutes } from './installation/token.routes.js';
import { MemoryRoutes } from './memory/memory.routes.js';
import { HostedBaseRoutes } from './reviews/hosted-base.routes.js';
import { ImpactRoutes } from './reviews/impact.routes.js';
import { PullRoutes } from './reviews/pull.routes.js';
import { ReviewRequests } from './reviews/review-requests.service.js';
import { ReviewRoutes } from './reviews/review.routes.js';
import { Progress } from './runs/progress.service.js';
import { RunsController } from './runs/runs.controller.js';
import { Runs } from './runs/runs.store.js';
import { SiteController } from './site/site.controller.js';

const GROUPS = [
  OverviewRoutes,
  TokenRoutes,
  ReviewRoutes,
  HostedBaseRoutes,
  PullRoutes,
  ImpactRoutes,
  MemoryRoutes,
  DeadLetterRoutes,
];
const ACCESS = [AuthService, Cookies, Sessions, Tokens, SignInLinks, RepositoryAccess];

@Module({
  // The site comes last, since it answers every path.
  controllers: [ApiController, SignInController, RunsController, SiteController],
  providers: [
    ...ACCESS,
    ...GROUPS,
    { provide: ROUTE_GROUPS, inject: GROUPS, useFactory: (...groups: RouteGroup[]) => groups },
    { provide: APP_FILTER, useClass: ErrorsFilter },
    Endpoints,
    BusForwarder,
    Streams,
    Output,
    ReviewRequests,
    Runs,
    Progress,
    ExpiryCleaner,
  ],
})
export class ConsoleModule implements NestModule {
  constructor(
    private readonly host: HttpAdapterHost,
    private readonly settings: Settings,
  ) {}

  static of(options: ConsoleOptions): DynamicModule {
    return { module: ConsoleModule, providers: [{ provide: ConsoleOptions, useValue: options }] };
  }

  /** Set on the app itself, so that no answer goes without them, not even one to a malformed address. */
  configure(): void {
    const { publicUrl, trustedProxies } = this.settings.console;
    this.host.httpAdapter
      .getInstance<Express>()
      .set('trust proxy', trustedProxies)
      .use(securityHeaders(publicUrl?.startsWith('https:') ?? false), noStore, compression());
  }
}

import { randomUUID } from 'node:crypto';
import { ApiDocument } from '../fake/api-document.js';
import { checkedRoutes, PAGE_SIZE, type FakeOptions } from '../fake/checked.js';
import type { StoredComment } from '../fake/comments.js';
import type { ApiAnswer, ApiCall, Dialect, Webhook } from '../fake/dialect.js';
import { FakeHost } from '../fake/fake-host.js';
import type { Happening } from '../fake/fake-pull.js';
import type { Site } from '../fake/fake-repository.js';
import { basicCredentials } from '../fake/git-http.js';
import type { Routes } from '../fake/routes.js';
import { problem, repositoryRoutes } from './repository-routes.js';
import { Shapes, UUIDS, WEBHOOK_SECRET } from './shapes.js';

const EMAIL = 'precedent-bot@example.com';

export interface FakeBitbucketOptions extends FakeOptions {
  /** By default the API token of the bot's own account. An access token may not ask who it is. */
  readonly auth?: 'api-token' | 'access-token';
  /** Whether the bot may ask who can write. If not, `env` names the maintainer as a teacher. */
  readonly isAdmin?: boolean;
}

export type FakeBitbucket = FakeHost<BitbucketDialect>;

/** Atlassian's document has no licence, so it is used only where PRECEDENT_TEST_BITBUCKET_SPEC names a copy. */
export async function startFakeBitbucket(options: FakeBitbucketOptions = {}): Promise<FakeBitbucket> {
  const file = process.env.PRECEDENT_TEST_BITBUCKET_SPEC;
  const leniency = { everywhere: ['page', 'pagelen', 'sort'], optional: ['type'] };
  const document = file ? await ApiDocument.load(file, leniency) : undefined;
  return FakeHost.start((site) => new BitbucketDialect(site, document, options));
}

export class BitbucketDialect implements Dialect {
  readonly name = 'bitbucket';
  readonly apiRoot = '/2.0';
  readonly pullsSegment = 'pull-requests';
  readonly hasPullRefs = false;
  readonly hasVotes = false;
  readonly hasGeneralThreads = true;
  readonly env: Record<string, string>;
  /** Set it to have the token expire. */
  isTokenExpired = false;

  private readonly token = `fake-token-${randomUUID()}`;
  private readonly isAccessToken: boolean;
  private readonly shapes: Shapes;
  private readonly rest: (call: ApiCall) => ApiAnswer;

  constructor(
    private readonly site: Site,
    document: ApiDocument | undefined,
    options: FakeBitbucketOptions,
  ) {
    this.isAccessToken = options.auth === 'access-token';
    this.shapes = new Shapes(this.isAccessToken);
    const isAdmin = options.isAdmin === true && !this.isAccessToken;
    this.env = {
      BITBUCKET_API_URL: `${site.url}/2.0`,
      BITBUCKET_TOKEN: this.token,
      BITBUCKET_WEBHOOK_SECRET: WEBHOOK_SECRET,
      ...(!this.isAccessToken && { BITBUCKET_EMAIL: EMAIL }),
      ...(!isAdmin && { PRECEDENT_TEACHERS: UUIDS.maintainer }),
    };
    const routes: Routes = {
      ...repositoryRoutes(site, this.shapes, options.pageSize ?? PAGE_SIZE, isAdmin),
      'GET /user': () =>
        this.isAccessToken
          ? problem(403, 'This API is not accessible by this authentication mechanism')
          : { status: 200, body: this.shapes.user('bot') },
    };
    this.rest = checkedRoutes(site, routes, document, options);
  }

  commentId({ id }: StoredComment): string {
    return String(id);
  }

  mayFetch(user: string, password: string): boolean {
    return (
      user === (this.isAccessToken ? 'x-token-auth' : 'x-bitbucket-api-token-auth') && this.isValid(password)
    );
  }

  webhook(happening: Happening): Webhook {
    return this.shapes.webhook(happening);
  }

  answer(call: ApiCall): ApiAnswer {
    const { authorization = '' } = call.headers;
    const [user, password] = basicCredentials(authorization);
    const isKnown = this.isAccessToken
      ? this.isValid(/^Bearer (.+)/.exec(authorization)?.[1])
      : user === EMAIL && this.isValid(password);
    if (!isKnown) return problem(401, 'Token is invalid, expired, or not supported for this endpoint.');

    const { quota } = this.site;
    if (!quota.take()) {
      const headers = { 'retry-after': String(Math.ceil((quota.resetAt - Date.now()) / 1000)) };
      return { ...problem(429, 'Rate limit for this resource has been exceeded'), headers };
    }
    const headers = {
      'x-ratelimit-limit': String(quota.limit),
      'x-ratelimit-nearlimit': quota.remaining < quota.limit / 5 ? 'True' : 'False',
    };
    return { ...this.rest(call), headers };
  }

  private isValid(token: string | undefined): boolean {
    return token === this.token && !this.isTokenExpired;
  }
}

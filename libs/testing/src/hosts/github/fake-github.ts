import { ApiDocument } from '../fake/api-document.js';
import { checkedRoutes, PAGE_SIZE, type FakeOptions } from '../fake/checked.js';
import type { StoredComment } from '../fake/comments.js';
import type { ApiAnswer, ApiCall, Dialect, Webhook } from '../fake/dialect.js';
import { FakeHost } from '../fake/fake-host.js';
import type { Happening } from '../fake/fake-pull.js';
import type { Site } from '../fake/fake-repository.js';
import type { Routes } from '../fake/routes.js';
import { answerGraphql } from './graphql.js';
import { problem, repositoryOf, repositoryRoutes } from './repository-routes.js';
import { Shapes } from './shapes.js';
import { APP_ID, appPrivateKey, isAppJwt, Tokens } from './tokens.js';
import { WEBHOOK_SECRET, webhookOf } from './webhooks.js';

const BOT_LOGINS = { token: 'precedent-bot', app: 'precedent[bot]', actions: 'github-actions[bot]' };
const HOUR_MS = 3_600_000;

export interface FakeGitHubOptions extends FakeOptions {
  /** By default a token of the bot's own account. */
  readonly auth?: keyof typeof BOT_LOGINS;
  /** Of the tokens that an App is given. */
  readonly tokenLifeMs?: number;
}

export type FakeGitHub = FakeHost<GitHubDialect>;

/** Laid out as an Enterprise Server, since it has only one address. */
export async function startFakeGitHub(options: FakeGitHubOptions = {}): Promise<FakeGitHub> {
  const file = process.env.PRECEDENT_TEST_GITHUB_SPEC;
  const document = file ? await ApiDocument.load(file) : undefined;
  return FakeHost.start((site) => new GitHubDialect(site, document, options));
}

export class GitHubDialect implements Dialect {
  readonly name = 'github';
  readonly apiRoot = '/api';
  readonly pullsSegment = 'pull';
  readonly hasPullRefs = true;
  readonly hasVotes = true;
  readonly hasGeneralThreads = false;
  readonly env: Record<string, string>;
  readonly tokens = new Tokens();
  /** Change it to have the App installed again. */
  installationId = 77;

  private readonly shapes: Shapes;
  private readonly pageSize: number;
  private readonly rest: (call: ApiCall) => ApiAnswer;
  private readonly asApp: (call: ApiCall) => ApiAnswer;

  constructor(
    private readonly site: Site,
    document: ApiDocument | undefined,
    options: FakeGitHubOptions,
  ) {
    const { auth = 'token', pageSize = PAGE_SIZE, tokenLifeMs = HOUR_MS } = options;
    this.shapes = new Shapes(BOT_LOGINS[auth]);
    this.pageSize = pageSize;
    this.env = {
      GITHUB_API_URL: `${site.url}/api/v3`,
      GITHUB_WEBHOOK_SECRET: WEBHOOK_SECRET,
      ...(auth === 'app'
        ? { GITHUB_APP_ID: String(APP_ID), GITHUB_APP_PRIVATE_KEY: appPrivateKey() }
        : { GITHUB_TOKEN: this.tokens.issue(Infinity) }),
    };
    const routes: Routes = {
      ...repositoryRoutes(site, this.shapes, pageSize),
      'GET /user': () =>
        auth === 'token'
          ? { status: 200, body: this.shapes.user('bot') }
          : problem(403, 'Resource not accessible by integration'),
    };
    this.rest = checkedRoutes(site, routes, document, options);
    this.asApp = checkedRoutes(site, this.appRoutes(tokenLifeMs), document, options);
  }

  commentId({ id, place }: StoredComment): string {
    return place ? String(id) : `issue-${id}`;
  }

  mayFetch(_user: string, password: string): boolean {
    return this.tokens.isValid(password);
  }

  webhook(happening: Happening): Webhook {
    return webhookOf(happening, this.shapes);
  }

  answer(call: ApiCall): Promise<ApiAnswer> | ApiAnswer {
    if (!call.headers['user-agent']) throw new Error('it has no User-Agent');
    const token = /^(?:Bearer|token) (.+)/.exec(call.headers.authorization ?? '')?.[1] ?? '';
    const isGraphql = call.method === 'POST' && call.path === '/graphql';
    if (!isGraphql && !call.path.startsWith('/v3/')) throw new Error('it is neither REST nor GraphQL');
    const path = call.path.slice('/v3'.length).replace(/^\/repositories\/(\d+)/, (_all, id: string) => {
      return `/repos/${this.site.repositories.find((one) => one.id === Number(id))?.fullName ?? 'no/such'}`;
    });

    if (/^\/app(\/|$)|\/installation$/.test(path)) {
      return isAppJwt(token)
        ? this.asApp({ ...call, path })
        : problem(401, 'A JSON web token could not be decoded');
    }
    if (!this.tokens.isValid(token)) return problem(401, 'Bad credentials');
    if (isGraphql) {
      return answerGraphql(this.site, call.body, { botLogin: this.shapes.botLogin, pageSize: this.pageSize });
    }

    const { quota } = this.site;
    const answer = quota.take() ? this.rest({ ...call, path }) : problem(403, 'API rate limit exceeded');
    const headers = {
      'x-ratelimit-limit': String(quota.limit),
      'x-ratelimit-remaining': String(quota.remaining),
      'x-ratelimit-reset': String(Math.ceil(quota.resetAt / 1000)),
    };
    return { ...answer, headers: { ...answer.headers, ...headers } };
  }

  private appRoutes(tokenLifeMs: number): Routes {
    return {
      'GET /app': () => ({ status: 200, body: { id: APP_ID, slug: 'precedent' } }),
      'GET /repos/{owner}/{repo}/installation': (call) => {
        repositoryOf(this.site, call);
        return { status: 200, body: { id: this.installationId, app_id: APP_ID } };
      },
      'POST /app/installations/{id}/access_tokens': ({ params }) => {
        if (Number(params.id) !== this.installationId) return problem(404, 'Not Found');
        const expiresAt = new Date(Date.now() + tokenLifeMs).toISOString();
        return { status: 201, body: { token: this.tokens.issue(tokenLifeMs), expires_at: expiresAt } };
      },
    };
  }
}

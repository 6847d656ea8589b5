import type { Cache } from '@precedent/cache';
import type { PullRef, RepositoryRef } from '@precedent/contracts';
import { z } from 'zod';
import type {
  Account,
  Comment,
  GitRemote,
  Host,
  InlineComment,
  Page,
  Pull,
  PullSummary,
  RepositoryFacts,
  Thread,
  TitledPull,
  Traits,
  Vote,
} from '../host.js';
import {
  allPages,
  assertOwn,
  basic,
  fixedCredentials,
  HostClient,
  isName,
  isRefusal,
  linkedPage,
  onStatus,
  type Credentials,
} from '../http/index.js';
import { gitHubApis, type GitHubApis } from './api.js';
import { GitHubApp } from './github-app.js';
import { resolvedThreads, viewerLogin } from './graphql.js';
import { postReview } from './review.js';
import {
  botAccount,
  commentOf,
  IssueComment,
  kindOf,
  ListedPull,
  OpenPull,
  Permission,
  Reaction,
  Repository,
  Review,
  ReviewComment,
  summaryOf,
  User,
  WholePull,
} from './schemas.js';
import type { GitHubSettings } from './settings.js';
import { threadsOf } from './threads.js';

/** GitHub.com or an Enterprise Server, as an App or with a token. */
export class GitHubHost implements Host {
  readonly name = 'github';
  readonly webUrl: string;
  readonly traits: Traits = { suggestions: true, mermaid: true, maxCharacters: 65_536 };
  readonly unknownSelfError =
    'GitHub will not say whose token this is, so earlier comments cannot be told from copies. Use an App or a personal token.';

  private readonly apis: GitHubApis;
  private readonly auth: GitHubApp | Credentials;
  private identity: { readonly account: Account | undefined } | undefined;

  constructor(
    { apiUrl, webUrl, auth }: GitHubSettings,
    private readonly cache: Cache,
  ) {
    this.webUrl = webUrl;
    this.apis = gitHubApis(apiUrl);
    this.auth =
      'token' in auth
        ? fixedCredentials(`Bearer ${auth.token}`)
        : new GitHubApp(this.apis.app, auth.appId, auth.privateKey, cache);
  }

  async self(repository: RepositoryRef): Promise<Account | undefined> {
    this.identity ??= { account: await this.identify(repository) };
    return this.identity.account;
  }

  async repository(repository: RepositoryRef): Promise<RepositoryFacts> {
    return (await this.client(repository)).get(pathOf(repository), Repository);
  }

  async remote(repository: RepositoryRef): Promise<GitRemote> {
    const bearer = await (await this.credentials(repository)).authorization();
    const authorization = basic('x-access-token', bearer.replace(/^Bearer /, ''));
    return { url: `${this.pageOf(repository)}.git`, authorization };
  }

  async canWrite(repository: RepositoryRef, account: Account): Promise<boolean | undefined> {
    if (!isName(account.login)) return undefined;
    const client = await this.client(repository);
    try {
      const path = `${pathOf(repository)}/collaborators/${account.login}/permission`;
      const { permission, user } = await client.get(path, Permission);
      // A login that was given up can be taken by somebody else.
      const isSame = user?.id === undefined || [String(user.id), account.login].includes(account.id);
      return isSame && ['admin', 'maintain', 'write'].includes(permission);
    } catch (error) {
      if (!isRefusal(error, 403, 404)) throw error;
      return error.status === 404 ? false : undefined;
    }
  }

  async pull(ref: PullRef): Promise<Pull> {
    const pull = await (await this.client(ref)).get(pullPath(ref), WholePull);
    const { host, owner, name, number } = ref;
    return {
      ...summaryOf(pull, `${this.pageOf(ref)}/pull`),
      ...pull.base.repo,
      title: pull.title,
      description: pull.body,
      isDraft: pull.draft ?? false,
      head: pull.head.sha,
      source: { repository: { host, owner, name }, ref: `refs/pull/${number}/head` },
      target: { branch: pull.base.ref, commit: pull.base.sha },
    };
  }

  async pulls(
    repository: RepositoryRef,
    order: 'created' | 'updated',
    cursor?: string,
  ): Promise<Page<PullSummary>> {
    const first = `${pathOf(repository)}/pulls?state=all&sort=${order}&direction=desc&per_page=50`;
    const page = await linkedPage(await this.client(repository), cursor ?? first, ListedPull);
    return { ...page, items: page.items.map((pull) => summaryOf(pull, `${this.pageOf(repository)}/pull`)) };
  }

  async openPulls(repository: RepositoryRef): Promise<Page<TitledPull>> {
    const first = `${pathOf(repository)}/pulls?state=open&sort=updated&direction=desc&per_page=50`;
    const page = await linkedPage(await this.client(repository), first, OpenPull);
    const items = page.items.map((pull) => ({
      ...summaryOf(pull, `${this.pageOf(repository)}/pull`),
      title: pull.title,
      isDraft: pull.draft ?? false,
    }));
    return { ...page, items };
  }

  async threads(pull: PullRef): Promise<Thread[]> {
    const inline = await this.list(pull, `${pullPath(pull)}/comments`, ReviewComment);
    const general = await this.list(pull, `${pathOf(pull)}/issues/${pull.number}/comments`, IssueComment);
    const reviews = await this.list(pull, `${pullPath(pull)}/reviews`, Review).catch(onStatus([404], []));
    const resolved =
      inline.length > 0 ? await resolvedThreads(await this.client(pull, 'graphql'), pull) : new Set<string>();
    return threadsOf({ inline, general, reviews, resolved });
  }

  async votes(pull: PullRef, comment: Comment): Promise<Vote[]> {
    const { kind, number } = kindOf(comment);
    if (kind !== 'inline') return [];
    const path = `${pathOf(pull)}/pulls/comments/${number}/reactions`;
    const reactions = await this.list(pull, path, Reaction).catch(onStatus([404], []));
    return reactions
      .filter(({ content }) => content === '+1' || content === '-1')
      .map(({ user, content }) => ({ by: user, isUp: content === '+1' }));
  }

  async postInline(
    pull: PullRef,
    head: string,
    comments: readonly InlineComment[],
    cover: string,
  ): Promise<InlineComment[]> {
    return postReview(await this.client(pull), { path: pullPath(pull), head, comments, cover });
  }

  async post(pull: PullRef, body: string): Promise<Comment> {
    const client = await this.client(pull);
    const path = `${pathOf(pull)}/issues/${pull.number}/comments`;
    return commentOf('issue', await client.send('POST', path, { body }, IssueComment));
  }

  async reply(pull: PullRef, thread: Thread, body: string): Promise<void> {
    const { kind, number } = kindOf(thread.comments[0]);
    if (kind === 'inline') {
      const client = await this.client(pull);
      await client.send('POST', `${pullPath(pull)}/comments/${number}/replies`, { body }, z.unknown());
    } else {
      await this.post(pull, body);
    }
  }

  async edit(pull: PullRef, _thread: Thread, comment: Comment, body: string): Promise<void> {
    assertOwn(comment, await this.self(pull));
    const { kind, number } = kindOf(comment);
    const path = {
      inline: `${pathOf(pull)}/pulls/comments/${number}`,
      issue: `${pathOf(pull)}/issues/comments/${number}`,
      review: `${pullPath(pull)}/reviews/${number}`,
    }[kind];
    await (await this.client(pull)).send(kind === 'review' ? 'PUT' : 'PATCH', path, { body }, z.unknown());
  }

  private async identify(repository: RepositoryRef): Promise<Account | undefined> {
    if (this.auth instanceof GitHubApp) return this.auth.account();
    try {
      return await (await this.client(repository)).get('/user', User);
    } catch (error) {
      if (!isRefusal(error, 403, 404)) throw error;
      if (!/not accessible by integration/i.test(error.explanation)) return undefined;
    }
    // An installation's token, which in a workflow is that of Actions unless GraphQL names another App.
    const login = await viewerLogin(await this.client(repository, 'graphql'));
    return botAccount(login ?? 'github-actions');
  }

  private async list<T>(repository: RepositoryRef, path: string, item: z.ZodType<T>): Promise<T[]> {
    const client = await this.client(repository);
    return allPages(`${path}?per_page=100`, (page) => linkedPage(client, page, item));
  }

  private async client(repository: RepositoryRef, api: 'rest' | 'graphql' = 'rest'): Promise<HostClient> {
    return new HostClient(this.apis[api], await this.credentials(repository), this.cache);
  }

  private async credentials(repository: RepositoryRef): Promise<Credentials> {
    return this.auth instanceof GitHubApp ? this.auth.credentials(repository) : this.auth;
  }

  private pageOf({ owner, name }: RepositoryRef): string {
    return `${this.webUrl}/${owner}/${name}`;
  }
}

function pathOf({ owner, name }: RepositoryRef): string {
  return `/repos/${owner}/${name}`;
}

function pullPath(pull: PullRef): string {
  return `${pathOf(pull)}/pulls/${pull.number}`;
}

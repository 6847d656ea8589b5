import type { Cache } from '@precedent/cache';
import { PrecedentError, type PullRef, type RepositoryRef } from '@precedent/contracts';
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
  isRefusal,
  onStatus,
} from '../http/index.js';
import { bitbucketApi } from './api.js';
import {
  commentOf,
  ListedPull,
  OpenPull,
  pageOf,
  Permission,
  PullComment,
  pullOf,
  Repository,
  summaryOf,
  User,
  WholePull,
} from './schemas.js';
import type { BitbucketSettings } from './settings.js';
import { threadsOf } from './threads.js';

const EVERY_STATE = 'state=OPEN&state=MERGED&state=DECLINED&state=SUPERSEDED';
/** A valid token can also get 401, from a route that is not for its kind. */
const REFUSALS = [401, 403, 404];
const BRACED_UUID = /^\{[\da-f-]+\}$/i;

/** Bitbucket Cloud, with an access token, or with a person's API token and email. */
export class BitbucketHost implements Host {
  readonly name = 'bitbucket';
  readonly webUrl: string;
  /** Bitbucket publishes no limit on a comment's length, so this one is cautious. */
  readonly traits: Traits = { suggestions: false, mermaid: false, maxCharacters: 30_000 };

  private readonly client: HostClient;
  private readonly isAccessToken: boolean;
  private readonly gitAuthorization: string;
  private identity: { readonly account: Account | undefined } | undefined;

  constructor({ apiUrl, webUrl, token, email }: BitbucketSettings, cache: Cache) {
    this.webUrl = webUrl;
    this.isAccessToken = !email;
    this.gitAuthorization = basic(email ? 'x-bitbucket-api-token-auth' : 'x-token-auth', token);
    const credentials = fixedCredentials(email ? basic(email, token) : `Bearer ${token}`);
    this.client = new HostClient(bitbucketApi(apiUrl), credentials, cache);
  }

  /** An API token must be able to ask: its comments look like anybody's, and would be posted again and again. */
  async self(): Promise<Account | undefined> {
    const untold = onStatus(this.isAccessToken ? REFUSALS : [404], undefined);
    this.identity ??= { account: await this.client.get('/user', User).catch(untold) };
    return this.identity.account;
  }

  repository(repository: RepositoryRef): Promise<RepositoryFacts> {
    return this.client.get(pathOf(repository), Repository);
  }

  remote(repository: RepositoryRef): Promise<GitRemote> {
    return Promise.resolve({ url: `${this.urlOf(repository)}.git`, authorization: this.gitAuthorization });
  }

  /** Only an administrator may ask. Belonging to the workspace proves nothing, and nor does a nickname. */
  async canWrite({ owner, name }: RepositoryRef, { id }: Account): Promise<boolean | undefined> {
    if (!BRACED_UUID.test(id)) return undefined;
    const query = new URLSearchParams({ q: `user.uuid="${id}"` }).toString();
    const path = `/workspaces/${owner}/permissions/repositories/${name}?${query}`;
    const granted = await this.list(path, Permission).catch(onStatus(REFUSALS, undefined));
    return granted?.some(({ user, permission }) => user.id === id && ['admin', 'write'].includes(permission));
  }

  async pull(ref: PullRef): Promise<Pull> {
    const pull = await this.client.get(pullPath(ref), WholePull);
    return pullOf(pull, this.urlOf(ref), await this.repository(ref));
  }

  async pulls(
    repository: RepositoryRef,
    order: 'created' | 'updated',
    cursor?: string,
  ): Promise<Page<PullSummary>> {
    const first = `${pathOf(repository)}/pullrequests?${EVERY_STATE}&sort=-${order}_on&pagelen=50`;
    const page = await this.client.get(cursor ?? first, pageOf(ListedPull));
    return { ...page, items: page.items.map((pull) => summaryOf(pull, this.urlOf(repository))) };
  }

  async openPulls(repository: RepositoryRef): Promise<Page<TitledPull>> {
    const first = `${pathOf(repository)}/pullrequests?state=OPEN&sort=-updated_on&pagelen=50`;
    const page = await this.client.get(first, pageOf(OpenPull));
    const items = page.items.map((pull) => ({
      ...summaryOf(pull, this.urlOf(repository)),
      title: pull.title,
      isDraft: pull.draft ?? false,
    }));
    return { ...page, items };
  }

  async threads(pull: PullRef): Promise<Thread[]> {
    return threadsOf(await this.list(`${pullPath(pull)}/comments?pagelen=100`, PullComment));
  }

  votes(): Promise<Vote[]> {
    return Promise.resolve([]);
  }

  async postInline(
    pull: PullRef,
    head: string,
    comments: readonly InlineComment[],
  ): Promise<InlineComment[]> {
    if (comments.length === 0) return [];
    // A comment cannot name its commit, so after a push it would land on other code.
    const current = (await this.client.get(pullPath(pull), WholePull)).source.commit?.hash;
    if (!current || !(head.startsWith(current) || current.startsWith(head))) {
      throw new PrecedentError(
        'conflict',
        `${head} is no longer the pull request's head. Review its new head.`,
      );
    }

    const refused: InlineComment[] = [];
    for (const comment of comments) {
      await this.create(pull, comment.body, { inline: inlineOf(comment) }).catch((error: unknown) => {
        if (!isRefusal(error, 400)) throw error;
        refused.push(comment);
      });
    }
    return refused;
  }

  async post(pull: PullRef, body: string): Promise<Comment> {
    const comment = commentOf(await this.create(pull, body));
    // For a token that may not ask who it is, this is the first proof.
    if (this.identity && !this.identity.account) this.identity = { account: comment.author };
    return comment;
  }

  async reply(pull: PullRef, thread: Thread, body: string): Promise<void> {
    await this.create(pull, body, { parent: { id: Number(thread.comments[0].id) } });
  }

  async edit(pull: PullRef, _thread: Thread, comment: Comment, body: string): Promise<void> {
    assertOwn(comment, await this.self());
    const path = `${pullPath(pull)}/comments/${comment.id}`;
    await this.client.send('PUT', path, { content: { raw: body } }, z.unknown());
  }

  private create(pull: PullRef, raw: string, place: object = {}): Promise<PullComment> {
    return this.client.send(
      'POST',
      `${pullPath(pull)}/comments`,
      { content: { raw }, ...place },
      PullComment,
    );
  }

  private list<T>(first: string, item: z.ZodType<T>): Promise<T[]> {
    return allPages(first, (page) => this.client.get(page, pageOf(item)));
  }

  private urlOf({ owner, name }: RepositoryRef): string {
    return `${this.webUrl}/${owner}/${name}`;
  }
}

function inlineOf({ path, side, startLine, line }: InlineComment): object {
  const start = startLine < line ? startLine : undefined;
  return side === 'old' ? { path, from: line, start_from: start } : { path, to: line, start_to: start };
}

function pathOf({ owner, name }: RepositoryRef): string {
  return `/repositories/${owner}/${name}`;
}

function pullPath(pull: PullRef): string {
  return `${pathOf(pull)}/pullrequests/${pull.number}`;
}

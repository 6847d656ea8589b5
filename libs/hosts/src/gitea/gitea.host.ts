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
import { assertOwn, basic, fixedCredentials, HostClient, onStatus } from '../http/index.js';
import { giteaApi } from './api.js';
import { PAGE_SIZE } from './paging.js';
import { Reviews } from './reviews.js';
import {
  commentOf,
  IssueComment,
  ListedPull,
  OpenPull,
  listOf,
  Reactions,
  Refs,
  Repository,
  summaryOf,
  User,
  WholePull,
} from './schemas.js';
import type { GiteaSettings } from './settings.js';
import { threadsOf } from './threads.js';
import { canWrite } from './write-access.js';

/** For a server too old to say which pull requests are drafts: the prefixes that it knows by default. */
const DRAFT_TITLE = /^(?:WIP:|\[WIP\])/i;

/** Gitea, or Forgejo, with one account's token. */
export class GiteaHost implements Host {
  readonly name = 'gitea';
  readonly webUrl: string;
  readonly traits: Traits = { suggestions: false, mermaid: true, maxCharacters: 65_535 };

  private readonly client: HostClient;
  readonly #gitAuthorization: string;
  private account: Account | undefined;

  constructor({ apiUrl, webUrl, token }: GiteaSettings, cache: Cache) {
    this.webUrl = webUrl;
    this.client = new HostClient(giteaApi(apiUrl), fixedCredentials(`token ${token}`), cache);
    this.#gitAuthorization = basic('token', token);
  }

  async self(): Promise<Account> {
    return (this.account ??= await this.client.get('/user', User));
  }

  repository(repository: RepositoryRef): Promise<RepositoryFacts> {
    return this.client.get(repositoryPath(repository), Repository);
  }

  remote(repository: RepositoryRef): Promise<GitRemote> {
    return Promise.resolve({
      url: `${this.repositoryUrl(repository)}.git`,
      authorization: this.#gitAuthorization,
    });
  }

  canWrite(repository: RepositoryRef, account: Account): Promise<boolean | undefined> {
    return canWrite(this.client, repositoryPath(repository), account);
  }

  async pull(ref: PullRef): Promise<Pull> {
    const { number, ...repository } = ref;
    const pull = await this.client.get(pullPath(ref), WholePull);
    const { base, merge_base: mergeBase } = pull;
    // Gitea names the tips of both branches, which move on after a pull request has ended.
    const isOpen = pull.state === 'open';
    const head = (isOpen ? undefined : await this.lastHead(ref)) ?? pull.head.sha;
    const commit = isOpen ? base.sha || mergeBase : mergeBase || base.sha;
    if (!head || !commit) {
      throw new PrecedentError('not-found', `Gitea no longer has the commits of ${this.pullUrl(ref)}.`);
    }
    return {
      ...summaryOf(pull, this.repositoryUrl(ref)),
      ...base.repo,
      title: pull.title,
      description: pull.body,
      isDraft: pull.draft ?? DRAFT_TITLE.test(pull.title),
      head,
      // A fork's commits are there too, so the bot needs no access to the fork.
      source: { repository, ref: `refs/pull/${number}/head` },
      target: { branch: base.ref, commit },
    };
  }

  /** The cursor is a page's number, since the server's links name its public address, which may not be ours. */
  async pulls(
    repository: RepositoryRef,
    order: 'created' | 'updated',
    cursor = '1',
  ): Promise<Page<PullSummary>> {
    const query = new URLSearchParams({ state: 'all', limit: String(PAGE_SIZE), page: cursor });
    if (order === 'updated') query.set('sort', 'recentupdate');
    const target = `${repositoryPath(repository)}/pulls?${query.toString()}`;
    const { body, headers } = await this.client.request('GET', target, undefined, listOf(ListedPull));
    const items = body.map((pull) => summaryOf(pull, this.repositoryUrl(repository)));
    return headers.get('link')?.includes('rel="next"')
      ? { items, next: String(Number(cursor) + 1) }
      : { items };
  }

  async openPulls(repository: RepositoryRef): Promise<Page<TitledPull>> {
    const target = `${repositoryPath(repository)}/pulls?state=open&sort=recentupdate&limit=${PAGE_SIZE}`;
    const { body, headers } = await this.client.request('GET', target, undefined, listOf(OpenPull));
    const items = body.map((pull) => ({
      ...summaryOf(pull, this.repositoryUrl(repository)),
      title: pull.title,
      isDraft: pull.draft ?? DRAFT_TITLE.test(pull.title),
    }));
    return headers.get('link')?.includes('rel="next"') ? { items, next: '2' } : { items };
  }

  async threads(pull: PullRef): Promise<Thread[]> {
    // Reviews first: for a pull request that does not exist, the list of comments answers 500.
    const reviews = await this.reviews(pull).read();
    const general = await this.client.get(commentsPath(pull), listOf(IssueComment));
    return threadsOf(reviews, general, this.pullUrl(pull));
  }

  async votes(pull: PullRef, comment: Comment): Promise<Vote[]> {
    if (!comment.mayHaveVotes) return [];
    const path = `${commentPath(pull, comment)}/reactions`;
    const reactions = await this.client.get(path, Reactions).catch(onStatus([404], []));
    return reactions.flatMap(({ user, content }) =>
      ['+1', '-1'].includes(content) ? [{ by: user, isUp: content === '+1' }] : [],
    );
  }

  /** Gitea refuses no anchor, and its reviews need no text. */
  async postInline(
    pull: PullRef,
    head: string,
    comments: readonly InlineComment[],
  ): Promise<InlineComment[]> {
    if (comments.length > 0) await this.reviews(pull).publish(await this.self(), head, comments);
    return [];
  }

  async post(pull: PullRef, body: string): Promise<Comment> {
    return commentOf(
      await this.client.send('POST', commentsPath(pull), { body }, IssueComment),
      this.pullUrl(pull),
    );
  }

  /** The API has no replies. A comment on the same line of the same commit is shown as one. */
  async reply(pull: PullRef, { anchor, comments: [first] }: Thread, body: string): Promise<void> {
    if (anchor?.line === undefined) {
      await this.post(pull, body);
      return;
    }
    const reviews = this.reviews(pull);
    const origin = (await reviews.read()).find(({ comments }) =>
      comments.some(({ id }) => String(id) === first.id),
    );
    if (!origin) throw new PrecedentError('not-found', `${first.url} has been deleted.`);
    await reviews.publish(await this.self(), origin.commit_id, [{ ...anchor, line: anchor.line, body }]);
  }

  async edit(pull: PullRef, _thread: Thread, comment: Comment, body: string): Promise<void> {
    assertOwn(comment, await this.self());
    await this.client.send('PATCH', commentPath(pull, comment), { body }, z.unknown());
  }

  private async lastHead(pull: PullRef): Promise<string | undefined> {
    const path = `${repositoryPath(pull)}/git/refs/pull/${pull.number}/head`;
    return (await this.client.get(path, Refs).catch(onStatus([404], [])))[0]?.object.sha;
  }

  private reviews(pull: PullRef): Reviews {
    return new Reviews(this.client, pullPath(pull));
  }

  private repositoryUrl({ owner, name }: RepositoryRef): string {
    return `${this.webUrl}/${owner}/${name}`;
  }

  private pullUrl(pull: PullRef): string {
    return `${this.repositoryUrl(pull)}/pulls/${pull.number}`;
  }
}

function repositoryPath({ owner, name }: RepositoryRef): string {
  return `/repos/${owner}/${name}`;
}

function pullPath(pull: PullRef): string {
  return `${repositoryPath(pull)}/pulls/${pull.number}`;
}

function commentsPath(pull: PullRef): string {
  return `${repositoryPath(pull)}/issues/${pull.number}/comments`;
}

function commentPath(pull: PullRef, { id }: Comment): string {
  return `${repositoryPath(pull)}/issues/comments/${id}`;
}

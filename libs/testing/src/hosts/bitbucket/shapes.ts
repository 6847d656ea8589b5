import { randomUUID } from 'node:crypto';
import type { Author, StoredComment } from '../fake/comments.js';
import type { Webhook } from '../fake/dialect.js';
import type { Happening, FakePull, PullRepository } from '../fake/fake-pull.js';
import { signature } from '../fake/routes.js';

export const WEBHOOK_SECRET = 'fake-bitbucket-webhook-secret';

export const UUIDS: Record<Author, string> = {
  maintainer: '{00000000-0000-4000-8000-000000000001}',
  outsider: '{00000000-0000-4000-8000-000000000002}',
  bot: '{00000000-0000-4000-8000-000000000003}',
};

const EVENTS: Record<Happening['kind'], string> = {
  opened: 'created',
  pushed: 'updated',
  merged: 'fulfilled',
  commented: 'comment_created',
  edited: 'comment_updated',
  resolved: 'comment_resolved',
};

const time = (iso: string): string => iso.replace('Z', '000+00:00');
const links = (href: string): object => ({ html: { href } });
const commit = (hash: string): object => ({ hash: hash.slice(0, 12) });

/** Bitbucket's JSON, for its API and its webhooks. */
export class Shapes {
  constructor(private readonly isAccessToken: boolean) {}

  user(who: Author): object {
    const account = { uuid: UUIDS[who], account_id: `557058:${UUIDS[who].slice(1, -1)}` };
    const name = who === 'bot' ? 'precedent-bot' : who;
    return who === 'bot' && this.isAccessToken
      ? { ...account, type: 'app_user', display_name: name, kind: 'repository_access_token' }
      : { ...account, type: 'user', display_name: name, nickname: name };
  }

  repository(repository: PullRepository): object {
    return { ...this.mention(repository, repository.fullName), is_private: repository.isPrivate };
  }

  pull(pull: FakePull): object {
    const { repository, sourceName } = pull;
    const isSourceGone = sourceName === repository.forkName && !repository.hasFork;
    return {
      type: 'pullrequest',
      id: pull.number,
      title: pull.title,
      description: '',
      state: pull.mergedAt ? 'MERGED' : 'OPEN',
      draft: pull.isDraft,
      author: this.user(pull.by),
      created_on: time(pull.createdAt),
      updated_on: time(pull.updatedAt),
      links: links(pull.url),
      source: {
        branch: { name: pull.branch },
        commit: commit(pull.head),
        repository: isSourceGone ? null : this.mention(repository, sourceName),
      },
      destination: {
        branch: { name: 'main' },
        commit: commit(pull.base),
        repository: this.mention(repository, repository.fullName),
      },
    };
  }

  comment(pull: FakePull, { id, by, body, createdAt, place, parent, isResolved }: StoredComment): object {
    const on = (side: 'new' | 'old', line?: number): number | null =>
      place?.side === side ? (line ?? null) : null;
    return {
      type: 'pullrequest_comment',
      id,
      user: this.user(by),
      content: { raw: body, markup: 'markdown' },
      created_on: time(createdAt),
      deleted: false,
      pending: false,
      links: links(`${pull.url}/_/diff#comment-${id}`),
      parent: parent && { id: parent.id },
      inline: place && {
        path: place.path,
        from: on('old', place.line),
        to: on('new', place.line),
        start_from: on('old', place.startLine),
        start_to: on('new', place.startLine),
      },
      resolution: isResolved ? { type: 'comment_resolution' } : undefined,
    };
  }

  webhook(happening: Happening): Webhook {
    const { pull, by, kind } = happening;
    const body = JSON.stringify({
      actor: this.user(by),
      repository: this.repository(pull.repository),
      pullrequest: this.pull(pull),
      ...('comment' in happening && { comment: this.comment(pull, happening.comment) }),
    });
    const headers = {
      'x-event-key': `pullrequest:${EVENTS[kind]}`,
      'x-request-uuid': randomUUID(),
      'x-hub-signature': signature(WEBHOOK_SECRET, body),
    };
    return { headers, body };
  }

  /** A repository as a pull request names it, which does not say whether it is private. */
  private mention({ ref, site }: PullRepository, fullName: string): object {
    return {
      type: 'repository',
      name: ref.name,
      full_name: fullName,
      links: links(`${site.url}/${fullName}`),
    };
  }
}

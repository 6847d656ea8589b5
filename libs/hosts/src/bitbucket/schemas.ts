import { RepositoryRef } from '@precedent/contracts';
import { z } from 'zod';
import type { Account, Comment, Pull, PullSummary, RepositoryFacts } from '../host.js';
import { maybe, Text, Time } from '../http/index.js';

/** A deleted account arrives as null, or with no ids. An access token acts as an `app_user`. */
export const User = maybe(
  z.object({ uuid: Text, account_id: Text, nickname: Text, display_name: Text, type: Text }),
).transform((user): Account => ({
  id: [user?.uuid, user?.account_id].find(Boolean) ?? 'former user',
  login: [user?.nickname, user?.display_name].find(Boolean) ?? 'Former user',
  isBot: user?.type === 'app_user',
}));

const PageUrl = maybe(z.object({ html: maybe(z.object({ href: Text })) })).transform(
  (links) => links?.html?.href,
);

export function pageOf<T>(item: z.ZodType<T>): z.ZodType<{ items: T[]; next?: string }> {
  return z
    .object({ values: z.array(item), next: maybe(z.string()) })
    .transform(({ values: items, next }) => (next ? { items, next } : { items }));
}

export const Repository = z
  .object({ is_private: maybe(z.boolean()) })
  .transform(({ is_private: isPrivate }): RepositoryFacts => {
    if (isPrivate === undefined) return { visibility: 'unknown' };
    return { visibility: isPrivate ? 'private' : 'public' };
  });

export const Permission = z.object({ permission: Text, user: User });

export const ListedPull = z.object({
  id: z.int(),
  links: PageUrl,
  state: Text,
  author: User,
  updated_on: Time,
});

const Branch = z.object({ name: z.string() });
const Commit = z.object({ hash: z.string() });

export const OpenPull = ListedPull.extend({ title: Text, draft: maybe(z.boolean()) });

export const WholePull = OpenPull.extend({
  description: maybe(z.string()),
  summary: maybe(z.object({ raw: Text })),
  source: z.object({
    branch: maybe(Branch),
    commit: maybe(Commit),
    repository: maybe(z.object({ full_name: Text })),
  }),
  destination: z.object({ branch: Branch, commit: maybe(Commit) }),
});
export type WholePull = z.infer<typeof WholePull>;

export function summaryOf(pull: z.infer<typeof ListedPull>, repositoryUrl: string): PullSummary {
  const ending = pull.state === 'MERGED' ? 'merged' : 'closed';
  return {
    number: pull.id,
    url: pull.links ?? `${repositoryUrl}/pull-requests/${pull.id}`,
    state: ['MERGED', 'DECLINED', 'SUPERSEDED'].includes(pull.state) ? ending : 'open',
    author: pull.author,
    updatedAt: pull.updated_on,
  };
}

export function pullOf(pull: WholePull, repositoryUrl: string, facts: RepositoryFacts): Pull {
  const { source, destination } = pull;
  return {
    ...summaryOf(pull, repositoryUrl),
    ...facts,
    title: pull.title,
    description: pull.description ?? pull.summary?.raw ?? '',
    isDraft: pull.draft ?? false,
    head: source.commit?.hash ?? '',
    source: sourceOf(source),
    target: { branch: destination.branch.name, commit: destination.commit?.hash ?? '' },
  };
}

/** Bitbucket has no refs for pull requests, so the head is on a branch, which may be a fork's. */
function sourceOf({ repository, branch, commit }: WholePull['source']): Pull['source'] {
  const [, owner, name] = /^([^/]+)\/([^/]+)$/.exec(repository?.full_name ?? '') ?? [];
  const { data } = RepositoryRef.safeParse({ host: 'bitbucket', owner, name });
  return data && branch && commit && { repository: data, ref: `refs/heads/${branch.name}` };
}

export const PullComment = z.object({
  id: z.number(),
  user: User,
  content: maybe(z.object({ raw: Text })),
  created_on: Time,
  links: PageUrl,
  deleted: maybe(z.boolean()),
  pending: maybe(z.boolean()),
  parent: maybe(z.object({ id: z.number() })),
  inline: maybe(z.object({ path: Text, to: maybe(z.number()), from: maybe(z.number()) })),
  resolution: maybe(z.object({})),
});
export type PullComment = z.infer<typeof PullComment>;

export function commentOf(comment: PullComment): Comment {
  return {
    id: String(comment.id),
    author: comment.user,
    body: comment.content?.raw ?? '',
    createdAt: comment.created_on,
    url: comment.links ?? '',
    mayHaveVotes: false,
  };
}

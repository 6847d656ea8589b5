import { z } from 'zod';
import type { Account, Comment, PullSummary, RepositoryFacts } from '../host.js';
import { maybe, Text, Time } from '../http/index.js';

const GHOST = { id: -1, login: 'Ghost' };
/** The API does not say which accounts are bots, so their names must. */
const BOT_NAME = /(?:^|[-_.])bot$|^(?:gitea-actions|forgejo-actions|renovate|dependabot)$/i;

/** Gitea writes an empty list as null, and so too an item that it failed to load. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return maybe(z.array(maybe(item))).transform((items = []) => items.filter((one) => one !== undefined));
}

export const User = maybe(z.object({ id: z.int(), login: z.string() })).transform(
  ({ id, login } = GHOST): Account => ({ id: String(id), login, isBot: BOT_NAME.test(login) }),
);

export const Repository = z
  .object({
    private: z.boolean(),
    internal: maybe(z.boolean()),
    owner: maybe(z.object({ visibility: maybe(z.string()) })),
  })
  .transform(({ private: isPrivate, internal, owner }): RepositoryFacts => {
    if (isPrivate) return { visibility: 'private' };
    // An owner that only members or signed-in people can see hides its public repositories too.
    return { visibility: !internal && owner?.visibility === 'public' ? 'public' : 'unknown' };
  });

export const ListedPull = z.object({
  number: z.int(),
  state: z.string(),
  merged: maybe(z.boolean()),
  user: User,
  updated_at: Time,
});

export const OpenPull = ListedPull.extend({ title: Text, draft: maybe(z.boolean()) });

export const WholePull = OpenPull.extend({
  body: Text,
  merge_base: Text,
  head: z.object({ sha: Text }),
  base: z.object({ ref: z.string(), sha: Text, repo: Repository }),
});

export function summaryOf(pull: z.infer<typeof ListedPull>, repositoryUrl: string): PullSummary {
  const ended = pull.merged ? 'merged' : 'closed';
  return {
    number: pull.number,
    url: `${repositoryUrl}/pulls/${pull.number}`,
    state: pull.state === 'open' ? 'open' : ended,
    author: pull.user,
    updatedAt: pull.updated_at,
  };
}

export const Refs = listOf(z.object({ object: z.object({ sha: z.string() }) }));

export const IssueComment = z.object({ id: z.int(), user: User, body: Text, created_at: Time });
export type IssueComment = z.infer<typeof IssueComment>;

export const CodeComment = IssueComment.extend({
  path: z.string(),
  /** Lines of the new and the old file. One of them is 0. */
  position: z.int(),
  original_position: z.int(),
  diff_hunk: Text,
  resolver: maybe(z.unknown()),
});
export type CodeComment = z.infer<typeof CodeComment>;

export const Review = z.object({
  id: z.int(),
  user: User,
  state: z.string(),
  body: Text,
  commit_id: Text,
  comments_count: maybe(z.int()),
  submitted_at: Time,
  html_url: Text,
});
export type Review = z.infer<typeof Review>;

export const Reactions = listOf(z.object({ user: User, content: z.string() }));

export function commentOf({ id, user, body, created_at }: IssueComment, pullUrl: string): Comment {
  const url = `${pullUrl}#issuecomment-${id}`;
  return { id: String(id), author: user, body, createdAt: created_at, url, mayHaveVotes: true };
}

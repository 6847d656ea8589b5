import { z } from 'zod';
import type { Account, Comment, PullSummary, RepositoryFacts } from '../host.js';
import { maybe, Text, Time } from '../http/index.js';

/** An App is known by its login, which no person can take, and which it can learn without a further request. */
export function botAccount(slug: string): Account {
  const login = slug.endsWith('[bot]') ? slug : `${slug}[bot]`;
  return { id: login, login, isBot: true };
}

/** A deleted account arrives as null. */
export const User = maybe(z.object({ id: maybe(z.number()), login: z.string(), type: Text })).transform(
  (user): Account => {
    const { id, login, type } = user ?? { id: undefined, login: 'ghost', type: '' };
    return login.endsWith('[bot]')
      ? botAccount(login)
      : { id: String(id ?? login), login, isBot: type === 'Bot' };
  },
);

export const Repository = maybe(z.object({ private: maybe(z.boolean()), visibility: Text })).transform(
  (repository): RepositoryFacts => {
    const { private: isPrivate, visibility } = repository ?? {};
    if (visibility === 'public' || visibility === 'private') return { visibility };
    if (visibility || isPrivate === undefined) return { visibility: 'unknown' };
    return { visibility: isPrivate ? 'private' : 'public' };
  },
);

export const ListedPull = z.object({
  number: z.int(),
  html_url: Text,
  state: Text,
  merged: maybe(z.boolean()),
  merged_at: Text,
  user: User,
  updated_at: Time,
});

export const OpenPull = ListedPull.extend({ title: Text, draft: maybe(z.boolean()) });

export const WholePull = OpenPull.extend({
  body: Text,
  head: z.object({ sha: z.string() }),
  base: z.object({ ref: z.string(), sha: z.string(), repo: Repository }),
});

export function summaryOf(pull: z.infer<typeof ListedPull>, pullsUrl: string): PullSummary {
  const ending = pull.merged === true || pull.merged_at ? 'merged' : 'closed';
  return {
    number: pull.number,
    url: pull.html_url || `${pullsUrl}/${pull.number}`,
    state: pull.state === 'closed' ? ending : 'open',
    author: pull.user,
    updatedAt: pull.updated_at,
  };
}

export const IssueComment = z.object({
  id: z.number(),
  user: User,
  body: Text,
  html_url: Text,
  created_at: Time,
  reactions: maybe(z.object({ '+1': maybe(z.number()), '-1': maybe(z.number()) })),
});
export type IssueComment = z.infer<typeof IssueComment>;

export const ReviewComment = IssueComment.extend({
  path: Text,
  side: Text,
  line: maybe(z.number()),
  diff_hunk: Text,
  original_commit_id: Text,
  original_line: maybe(z.number()),
  in_reply_to_id: maybe(z.number()),
  pull_request_review_id: maybe(z.number()),
});
export type ReviewComment = z.infer<typeof ReviewComment>;

export const Review = IssueComment.extend({ state: Text, submitted_at: Time });
export type Review = z.infer<typeof Review>;

export const Reaction = z.object({ user: User, content: Text });
export const Permission = z.object({ permission: Text, user: maybe(z.object({ id: maybe(z.number()) })) });
export const ChangedFile = z.object({ filename: z.string(), patch: Text });
export type ChangedFile = z.infer<typeof ChangedFile>;

/** GitHub numbers each kind apart, so only an inline comment's id is the bare number. */
export type CommentKind = 'inline' | 'issue' | 'review';

export function commentOf(kind: CommentKind, comment: IssueComment): Comment {
  const { reactions } = comment;
  return {
    id: kind === 'inline' ? String(comment.id) : `${kind}-${comment.id}`,
    author: comment.user,
    body: comment.body,
    createdAt: comment.created_at,
    url: comment.html_url,
    mayHaveVotes: kind === 'inline' && !(reactions?.['+1'] === 0 && reactions['-1'] === 0),
  };
}

export function kindOf({ id }: Comment): { kind: CommentKind; number: string } {
  const kind = (['issue', 'review'] as const).find((one) => id.startsWith(`${one}-`));
  return kind ? { kind, number: id.slice(kind.length + 1) } : { kind: 'inline', number: id };
}

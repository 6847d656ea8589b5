import { z } from 'zod';
import { MarkedText, reads, type HostApi, type Rule } from '../http/index.js';
import { RESOLVED_THREADS, VIEWER } from './graphql.js';

/** All that an App's token is given, whatever else the App was granted. It cannot push or merge. */
export const APP_PERMISSIONS = { contents: 'read', metadata: 'read', pull_requests: 'write' } as const;

const Side = z.enum(['LEFT', 'RIGHT']);
const CommentBody = z.strictObject({ body: MarkedText });
const Review = z.strictObject({
  event: z.literal('COMMENT'),
  commit_id: z.string(),
  body: MarkedText,
  comments: z.array(
    CommentBody.extend({
      path: z.string(),
      side: Side,
      line: z.int(),
      start_side: Side.optional(),
      start_line: z.int().optional(),
    }),
  ),
});

/** GitHub names a repository by its number in `next` links, and in redirects after a rename. */
const REST_RULES = ['/repos/:owner/:name', '/repositories/#id'].flatMap((repository): Rule[] => [
  ...reads(
    repository,
    `${repository}/collaborators/:login/permission`,
    `${repository}/pulls`,
    `${repository}/pulls/#number`,
    `${repository}/pulls/#number/files`,
    `${repository}/pulls/#number/reviews`,
    `${repository}/pulls/#number/comments`,
    `${repository}/pulls/comments/#id/reactions`,
    `${repository}/issues/#number/comments`,
  ),
  { method: 'POST', path: `${repository}/pulls/#number/reviews`, body: Review },
  { method: 'POST', path: `${repository}/pulls/#number/comments/#id/replies`, body: CommentBody },
  { method: 'POST', path: `${repository}/issues/#number/comments`, body: CommentBody },
  { method: 'PATCH', path: `${repository}/pulls/comments/#id`, body: CommentBody },
  { method: 'PATCH', path: `${repository}/issues/comments/#id`, body: CommentBody },
  { method: 'PUT', path: `${repository}/pulls/#number/reviews/#id`, body: CommentBody },
]);

const APP_RULES: Rule[] = [
  ...reads('/app', '/repos/:owner/:name/installation', '/repositories/#id/installation'),
  {
    method: 'POST',
    path: '/app/installations/#id/access_tokens',
    body: z.strictObject({
      permissions: z.strictObject({
        contents: z.literal(APP_PERMISSIONS.contents),
        metadata: z.literal(APP_PERMISSIONS.metadata),
        pull_requests: z.literal(APP_PERMISSIONS.pull_requests),
      }),
    }),
    isRepeatable: true,
  },
];

const Query = z.union([
  z.strictObject({ query: z.literal(VIEWER) }),
  z.strictObject({
    query: z.literal(RESOLVED_THREADS),
    variables: z.strictObject({
      owner: z.string(),
      name: z.string(),
      number: z.int(),
      after: z.string().optional(),
    }),
  }),
]);

export interface GitHubApis {
  readonly rest: HostApi;
  /** With a quota of its own, and on Enterprise Server an address of its own. */
  readonly graphql: HostApi;
  /** What an App may do as itself, before it has a token. */
  readonly app: HostApi;
}

export function gitHubApis(apiUrl: string): GitHubApis {
  const rest: HostApi = {
    label: 'GitHub',
    apiUrl,
    allowlist: [...reads('/user'), ...REST_RULES],
    // No API version is named, because an older Enterprise Server refuses one that it does not know.
    headers: { accept: 'application/vnd.github+json' },
    credentialAdvice:
      'Check that GITHUB_TOKEN, or the App, is valid and has "Contents: read" and "Pull requests: write".',
  };
  return {
    rest,
    graphql: {
      ...rest,
      label: "GitHub's GraphQL API",
      apiUrl: apiUrl.replace(/\/api\/v3$/, '/api'),
      allowlist: [{ method: 'POST', path: '/graphql', body: Query, isRepeatable: true }],
    },
    app: {
      ...rest,
      allowlist: APP_RULES,
      credentialAdvice: "Check GITHUB_APP_ID, GITHUB_APP_PRIVATE_KEY and this machine's clock.",
    },
  };
}

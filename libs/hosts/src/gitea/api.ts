import { z } from 'zod';
import { MarkedText, reads, type HostApi, type Rule } from '../http/index.js';

const REPOSITORY = '/repos/:owner/:name';
const PULL = `${REPOSITORY}/pulls/#number`;

const Note = z.strictObject({ body: MarkedText });
const CodeComment = z.union([
  Note.extend({ path: z.string(), new_position: z.int().positive() }),
  Note.extend({ path: z.string(), old_position: z.int().positive() }),
]);

const ALLOWLIST: readonly Rule[] = [
  ...reads(
    '/user',
    '/teams/#id/members',
    REPOSITORY,
    `${REPOSITORY}/assignees`,
    `${REPOSITORY}/teams`,
    `${REPOSITORY}/collaborators/:login/permission`,
    `${REPOSITORY}/git/refs/pull/#number/head`,
    `${REPOSITORY}/issues/#number/comments`,
    `${REPOSITORY}/issues/comments/#id/reactions`,
    `${REPOSITORY}/pulls`,
    PULL,
    `${PULL}/reviews`,
    `${PULL}/reviews/#id/comments`,
  ),
  {
    method: 'POST',
    path: `${PULL}/reviews`,
    body: z.strictObject({
      event: z.literal('COMMENT'),
      commit_id: z.string().regex(/^[0-9a-f]*$/),
      comments: z.array(CodeComment).min(1),
    }),
  },
  // For the bot's own drafts. Gitea lets only the site's administrators delete anybody else's review.
  { method: 'DELETE', path: `${PULL}/reviews/#id` },
  { method: 'POST', path: `${REPOSITORY}/issues/#number/comments`, body: Note },
  { method: 'PATCH', path: `${REPOSITORY}/issues/comments/#id`, body: Note },
];

export function giteaApi(apiUrl: string): HostApi {
  return {
    label: 'Gitea',
    apiUrl,
    allowlist: ALLOWLIST,
    credentialAdvice:
      'Check GITEA_TOKEN: it needs write:repository, write:issue and read:user, on an account that can read the repository.',
  };
}

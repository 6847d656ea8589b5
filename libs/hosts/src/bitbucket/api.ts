import { z } from 'zod';
import { MarkedText, quotaIn, reads, type HostApi, type Rule } from '../http/index.js';

const REPOSITORY = '/repositories/:workspace/:name';
const COMMENTS = `${REPOSITORY}/pullrequests/#number/comments`;

const CommentBody = z.strictObject({ content: z.strictObject({ raw: MarkedText }) });
const Inline = z.union([
  z.strictObject({ path: z.string(), to: z.int(), start_to: z.int().optional() }),
  z.strictObject({ path: z.string(), from: z.int(), start_from: z.int().optional() }),
]);
const NewComment = CommentBody.extend({
  inline: Inline.optional(),
  parent: z.strictObject({ id: z.int() }).optional(),
});

const RULES: Rule[] = [
  ...reads(
    '/user',
    '/workspaces/:workspace/permissions/repositories/:name',
    REPOSITORY,
    `${REPOSITORY}/pullrequests`,
    `${REPOSITORY}/pullrequests/#number`,
    COMMENTS,
  ),
  { method: 'POST', path: COMMENTS, body: NewComment },
  { method: 'PUT', path: `${COMMENTS}/#id`, body: CommentBody },
];

export function bitbucketApi(apiUrl: string): HostApi {
  return {
    label: 'Bitbucket',
    apiUrl,
    allowlist: RULES,
    // The least that Bitbucket grants. It reports on the quota only where it grants more.
    hourlyLimit: 1000,
    readQuota: (headers) => {
      const warning = headers.get('x-ratelimit-nearlimit')?.toLowerCase();
      return { ...quotaIn(headers), isNearLimit: warning === undefined ? undefined : warning === 'true' };
    },
    credentialAdvice:
      'Check that BITBUCKET_TOKEN is valid and can read repositories and pull requests. ' +
      'An API token also needs BITBUCKET_EMAIL and the scope read:user:bitbucket; an access token takes no email.',
  };
}

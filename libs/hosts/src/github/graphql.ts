import { hasCode, type PullRef } from '@precedent/contracts';
import { z } from 'zod';
import { allPages, maybe, onStatus, type HostClient } from '../http/index.js';
import { isBackground, Throttled } from '../throttling.js';

export const VIEWER = 'query Viewer { viewer { login } }';

export const RESOLVED_THREADS = `query ResolvedThreads($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { isResolved comments(first: 1) { nodes { fullDatabaseId } } }
      }
    }
  }
}`;

const Viewer = z
  .object({ data: z.object({ viewer: z.object({ login: z.string() }) }) })
  .optional()
  .catch(undefined);

const FirstComment = z.object({ fullDatabaseId: maybe(z.union([z.string(), z.number()])) });
const ReviewThreads = z.object({
  pageInfo: maybe(z.object({ hasNextPage: z.boolean(), endCursor: maybe(z.string()) })),
  nodes: z.array(
    maybe(z.object({ isResolved: z.boolean(), comments: z.object({ nodes: z.array(maybe(FirstComment)) }) })),
  ),
});
const ResolvedThreads = z.object({
  data: z.object({ repository: z.object({ pullRequest: z.object({ reviewThreads: ReviewThreads }) }) }),
});

/** Undefined where the server will not say. An outage is still an error, since the answer is kept. */
export async function viewerLogin(graphql: HostClient): Promise<string | undefined> {
  const answer = await graphql
    .send('POST', '/graphql', { query: VIEWER }, Viewer)
    .catch(onStatus([400, 403, 404, 405, 422, 501], undefined));
  return answer?.data.viewer.login;
}

/** The ids of the comments that start resolved threads. None, where GraphQL does not answer. */
export async function resolvedThreads(graphql: HostClient, pull: PullRef): Promise<Set<string>> {
  const { owner, name, number } = pull;
  try {
    const threads = await allPages('', async (cursor) => {
      const variables = { owner, name, number, after: cursor || undefined };
      const { data } = await graphql.send(
        'POST',
        '/graphql',
        { query: RESOLVED_THREADS, variables },
        ResolvedThreads,
      );
      const { nodes, pageInfo } = data.repository.pullRequest.reviewThreads;
      return { items: nodes, next: pageInfo?.hasNextPage ? pageInfo.endCursor : undefined };
    });
    const resolved = threads.filter((thread) => thread?.isResolved);
    return new Set(resolved.map((thread) => String(thread?.comments.nodes[0]?.fullDatabaseId)));
  } catch (error) {
    // A backfill reads each thread once, so it had better come back later than miss a resolution.
    if (error instanceof Throttled && isBackground()) throw error;
    if (hasCode(error, 'unavailable', 'invalid-input', 'not-found', 'too-large')) return new Set();
    throw error;
  }
}

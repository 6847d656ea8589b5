import type { GraphQLSchema } from 'graphql';
import { z } from 'zod';
import type { ApiAnswer } from '../fake/dialect.js';
import type { FakePull } from '../fake/fake-pull.js';
import type { Site } from '../fake/fake-repository.js';

const Request = z.strictObject({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).optional(),
});
const MOST_NODES = 100;

interface Paging {
  readonly first?: number;
  readonly after?: string;
}

let official: Promise<GraphQLSchema> | undefined;

async function loadSchema(): Promise<GraphQLSchema> {
  const [{ buildSchema }, { schema }] = await Promise.all([
    import('graphql'),
    import('@octokit/graphql-schema'),
  ]);
  return buildSchema(schema.idl, { assumeValid: true, noLocation: true });
}

/** Runs a query on GitHub's own schema. One that it does not allow is a fault, and so is any mutation. */
export async function answerGraphql(
  site: Site,
  body: unknown,
  { botLogin, pageSize }: { botLogin: string; pageSize: number },
): Promise<ApiAnswer> {
  const { query, variables } = Request.parse(body);
  if (/\bmutation\b/.test(query)) throw new Error('an adviser has no use for a mutation');
  const connection = (all: object[], { first, after }: Paging): object => {
    if (first === undefined || first > MOST_NODES) throw new Error(`first must be at most ${MOST_NODES}`);
    const start = Number(after ?? 0);
    const end = start + Math.min(first, pageSize);
    return {
      nodes: all.slice(start, end),
      pageInfo: { hasNextPage: end < all.length, endCursor: String(end) },
    };
  };
  const threadsOf = ({ stored }: FakePull): object[] =>
    stored
      .filter(({ place, parent }) => place && !parent)
      .map((first) => {
        const comments = stored.filter((one) => (one.parent ?? one) === first);
        const nodes = comments.map(({ id }) => ({ fullDatabaseId: String(id) }));
        return { isResolved: first.isResolved, comments: (paging: Paging) => connection(nodes, paging) };
      });
  const rootValue = {
    viewer: { login: botLogin },
    repository: ({ owner, name }: { owner: string; name: string }) => ({
      pullRequest: ({ number }: { number: number }) => {
        const pull = site.repositories.find((one) => one.fullName === `${owner}/${name}`)?.pulls[number - 1];
        return pull && { reviewThreads: (paging: Paging) => connection(threadsOf(pull), paging) };
      },
    }),
  };

  const { graphql } = await import('graphql');
  const schema = await (official ??= loadSchema());
  const result = await graphql({ schema, source: query, rootValue, variableValues: variables });
  for (const error of result.errors ?? []) site.fault(`GraphQL: ${error.message}`);
  return { status: 200, body: result };
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { openSqliteCache } from '@precedent/cache';
import { listenOnLoopback, tempDir } from '@precedent/testing';
import { z } from 'zod';
import { bitbucketApi } from '../src/bitbucket/api.js';
import { APP_PERMISSIONS, gitHubApis } from '../src/github/api.js';
import { RESOLVED_THREADS, VIEWER } from '../src/github/graphql.js';
import { fixedCredentials, HostClient, type HostApi, type Method } from '../src/http/index.js';

type Attempt = [what: string, method: Method, target: string, body?: unknown];

const cache = openSqliteCache(tempDir());
const received: string[] = [];
/** Agrees to everything, so that only the allowlist can say no. */
const server = createServer((request, response) => {
  received.push(`${request.method} ${request.url}`);
  response.end('{}');
});
let origin: string;

beforeAll(async () => {
  origin = `http://127.0.0.1:${await listenOnLoopback(server)}`;
});
beforeEach(() => {
  received.length = 0;
});
afterAll(async () => {
  await Promise.all([once(server.close(), 'close'), cache.close()]);
});

function guards(api: () => HostApi, allowed: [...Attempt, arrivesAs: string], refused: Attempt[]): void {
  const send = (method: Method, target: string, body: unknown) =>
    new HostClient(api(), fixedCredentials('Bearer secret'), cache).send(method, target, body, z.unknown());

  test(`${allowed[0]} is sent`, async () => {
    await send(allowed[1], allowed[2], allowed[3]);
    expect(received).toEqual([`${allowed[1]} ${allowed[4]}`]);
  });

  test.each(refused.map(([what, method, target, body]) => ({ what, method, target, body })))(
    '$what is never sent',
    async ({ method, target, body }) => {
      await expect(send(method, target, body)).rejects.toThrow('not on its allowlist');
      expect(received).toEqual([]);
    },
  );
}

const text = 'Advice\n\n[//]: # (precedent test)';

describe('on GitHub', () => {
  const apis = () => gitHubApis(`${origin}/api/v3`);
  const [repo, pull] = ['/repos/o/r', '/repos/o/r/pulls/1'];
  const said = { body: text };
  const draft = { ...said, path: 'a', side: 'RIGHT', line: 1 };
  const review = { ...said, event: 'COMMENT', commit_id: 'abc', comments: [draft] };

  describe('by REST', () => {
    guards(
      () => apis().rest,
      ['a review that comments', 'POST', `${pull}/reviews`, review, `/api/v3${pull}/reviews`],
      [
        ['approving', 'POST', `${pull}/reviews`, { ...review, event: 'APPROVE' }],
        ['approving by number', 'POST', '/repositories/1/pulls/1/reviews', { ...review, event: 'APPROVE' }],
        ['requesting changes', 'POST', `${pull}/reviews`, { ...review, event: 'REQUEST_CHANGES' }],
        ['a pending review', 'POST', `${pull}/reviews`, { ...review, event: undefined }],
        ['submitting a review', 'POST', `${pull}/reviews/1/events`, { ...said, event: 'APPROVE' }],
        ['dismissing a review', 'PUT', `${pull}/reviews/1/dismissals`, { message: text }],
        ['merging', 'PUT', `${pull}/merge`],
        ['merging a branch', 'POST', `${repo}/merges`, { base: 'main', head: 'topic' }],
        ['closing', 'PATCH', pull, { state: 'closed' }],
        ['closing as an issue', 'PATCH', `${repo}/issues/1`, { state: 'closed' }],
        ['editing the description', 'PATCH', pull, said],
        ['editing it as an issue', 'PATCH', `${repo}/issues/1`, said],
        ['updating the branch', 'PUT', `${pull}/update-branch`],
        ['pushing a file', 'PUT', `${repo}/contents/a`, { message: text, content: '' }],
        ['moving a ref', 'PATCH', `${repo}/git/refs/heads/main`, { sha: 'abc' }],
        ['deleting a comment', 'DELETE', `${repo}/issues/comments/1`],
        ['a comment with no marker', 'POST', `${repo}/issues/1/comments`, { body: '/merge' }],
        ['text after the marker', 'POST', `${repo}/issues/1/comments`, { body: `${text}\n/merge` }],
        ['an unmarked draft', 'POST', `${pull}/reviews`, { ...review, comments: [{ ...draft, body: 'Hm' }] }],
        ['an extra field', 'PATCH', `${repo}/issues/comments/1`, { ...said, state: 'closed' }],
        ['a nested extra field', 'POST', `${pull}/reviews`, { ...review, comments: [{ ...draft, x: 1 }] }],
        ['a field named __proto__', 'POST', `${pull}/reviews`, { ...review, ['__proto__']: { x: 1 } }],
        [
          'a body that changes as it is sent',
          'POST',
          `${pull}/reviews`,
          Object.setPrototypeOf({ ...review }, { toJSON: () => ({ ...review, event: 'APPROVE' }) }),
        ],
        ['a field in the query', 'POST', `${pull}/reviews?event=APPROVE`, review],
        ['a read with a body', 'GET', pull, { state: 'closed' }],
        ['a way up', 'PATCH', `${repo}/issues/comments/../1`, said],
        ['a way up to another repository', 'POST', `${repo}/../other/issues/1/comments`, said],
        ['a way out of the API', 'GET', '/../../user'],
        ['encoded dots', 'PATCH', `${repo}/issues/comments/%2e%2e/1`, said],
        ['encoded slashes', 'PATCH', '/repos/o/r%2Fissues%2F1%3F/issues/comments/1', said],
        ['twice-encoded slashes', 'PATCH', '/repos/o/r%252Fissues/issues/comments/1', said],
        ['backslashes', 'PATCH', `${repo}/issues/comments\\..\\1`, said],
        ['a tab among the dots', 'PATCH', `${repo}/issues/comments/.\t./1`, said],
        ['a fragment that hides the rest', 'PATCH', `${repo}/issues/1#/issues/comments/1`, said],
        ['a query that hides the rest', 'PATCH', `${repo}/issues/1?/issues/comments/1`, said],
        ['an empty segment', 'PATCH', '/repos/o//issues/comments/1', said],
        ['GraphQL', 'POST', '/graphql', { query: VIEWER }],
      ],
    );
  });

  describe('by GraphQL', () => {
    const variables = { owner: 'o', name: 'r', number: 1 };
    const mutation = (call: string) => `mutation Change { ${call} { clientMutationId } }`;
    const merge = mutation('mergePullRequest(input: { pullRequestId: "1" })');
    const mutations = [
      'addPullRequestReview(input: { pullRequestId: "1", event: APPROVE })',
      'addPullRequestReview(input: { pullRequestId: "1", event: REQUEST_CHANGES })',
      'closePullRequest(input: { pullRequestId: "1" })',
      'updatePullRequest(input: { pullRequestId: "1", title: "New" })',
      'updateRef(input: { refId: "1", oid: "abc" })',
      'resolveReviewThread(input: { threadId: "1" })',
    ].map((call): Attempt => [call, 'POST', '/graphql', { query: mutation(call) }]);

    guards(
      () => apis().graphql,
      ['our own query', 'POST', '/graphql', { query: RESOLVED_THREADS, variables }, '/api/graphql'],
      [
        ...mutations,
        ['merging', 'POST', '/graphql', { query: merge }],
        ['a mutation after our query', 'POST', '/graphql', { query: `${VIEWER} ${merge}` }],
        ['a batch', 'POST', '/graphql', [{ query: VIEWER }, { query: merge }]],
        ['a named operation', 'POST', '/graphql', { query: VIEWER, operationName: 'Change' }],
        ['a mutation in the address', 'POST', `/graphql?query=${merge}`, { query: VIEWER }],
        ['any other query', 'POST', '/graphql', { query: '{ viewer { email } }' }],
      ],
    );
  });

  describe('as an App', () => {
    const tokens = '/app/installations/1/access_tokens';
    guards(
      () => apis().app,
      ['asking for a narrow token', 'POST', tokens, { permissions: APP_PERMISSIONS }, `/api/v3${tokens}`],
      [
        ['asking for every permission', 'POST', tokens, {}],
        ['asking to push', 'POST', tokens, { permissions: { ...APP_PERMISSIONS, contents: 'write' } }],
        ['uninstalling', 'DELETE', '/app/installations/1'],
      ],
    );
  });
});

describe('on Bitbucket', () => {
  const [repo, pull] = ['/repositories/o/r', '/repositories/o/r/pullrequests/1'];
  const said = { content: { raw: text } };

  guards(
    () => bitbucketApi(`${origin}/2.0`),
    ['a comment', 'POST', `${pull}/comments`, said, `/2.0${pull}/comments`],
    [
      ['approving', 'POST', `${pull}/approve`],
      ['withdrawing approval', 'DELETE', `${pull}/approve`],
      ['requesting changes', 'POST', `${pull}/request-changes`],
      ['declining', 'POST', `${pull}/decline`],
      ['merging', 'POST', `${pull}/merge`, {}],
      ['editing', 'PUT', pull, { title: 'New' }],
      ['a task, which can block a merge', 'POST', `${pull}/tasks`, said],
      ['resolving', 'POST', `${pull}/comments/1/resolve`],
      ['pushing a file', 'POST', `${repo}/src`, { message: text }],
      ['deleting a branch', 'DELETE', `${repo}/refs/branches/main`],
      ['a comment with no marker', 'POST', `${pull}/comments`, { content: { raw: 'Hm' } }],
      ['an extra field', 'POST', `${pull}/comments`, { ...said, pending: true }],
      ['a nested extra field', 'PUT', `${pull}/comments/1`, { content: { raw: text, html: '<p>' } }],
      ['a way up', 'POST', `${pull}/comments/../approve`, said],
      ['encoded dots', 'PUT', `${pull}/comments/%2E%2E`, said],
      ['another method in the query', 'POST', `${pull}/comments?_method=DELETE`, said],
    ],
  );
});

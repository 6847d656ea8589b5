import { execFile } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { describe, expect, test } from '@jest/globals';
import { listenOnLoopback } from '../../servers/loopback.js';
import { startFakeBitbucket } from '../bitbucket/fake-bitbucket.js';
import { startFakeGitHub } from '../github/fake-github.js';

const FILES = { 'a.txt': 'one\n' };

const HOSTS = [
  {
    name: 'GITHUB',
    start: () => startFakeGitHub(),
    gitUser: 'x-access-token',
    headers: { event: 'x-github-event', signature: 'x-hub-signature-256' },
    events: 'pull_request pull_request pull_request_review_comment pull_request_review_thread pull_request',
    misuses: [
      ['POST', '/repos/acme/project-1/pulls/1/reviews', { event: 'APPROVE', body: 'Yes' }, 'COMMENT'],
      ['PUT', '/repos/acme/project-1/pulls/1/merge', {}, 'no use for this route'],
      ...(process.env.PRECEDENT_TEST_GITHUB_SPEC
        ? [
            [
              'POST',
              '/repos/acme/project-1/issues/1/comments',
              { body: 'Hi', text: 'Hi' },
              'additional properties',
            ],
            ['GET', '/repos/acme/project-1/pulls?state=merged', undefined, 'allowed values'],
            ['GET', '/repos/acme/project-1/pulls?limit=5', undefined, 'no parameter limit'],
          ]
        : []),
      ['POST', '/../graphql', { query: '{ viewer { nick } }' }, 'Cannot query field'],
    ],
  },
  {
    name: 'BITBUCKET',
    start: () => startFakeBitbucket({ auth: 'access-token' }),
    gitUser: 'x-token-auth',
    headers: { event: 'x-event-key', signature: 'x-hub-signature' },
    events: 'created updated comment_created comment_resolved fulfilled',
    misuses: [
      ['POST', '/repositories/acme/project-1/pullrequests/1/approve', undefined, 'no use for this route'],
      [
        'POST',
        '/repositories/acme/project-1/pullrequests/1/comments',
        { content: { raw: 'Hi' }, inline: { path: 'a.txt', to: 1, from: null } },
        'from',
      ],
      ...(process.env.PRECEDENT_TEST_BITBUCKET_SPEC
        ? [['GET', '/repositories/acme/project-1/pullrequests?state=CLOSED', undefined, 'allowed values']]
        : []),
    ],
  },
];

describe.each(HOSTS)('the fake for $name', ({ name, start, gitUser, headers, events, misuses }) => {
  test('notes each misuse, and then fails to close', async () => {
    const world = await start();
    await (await world.repository(FILES)).open({ 'a.txt': 'two\n' });

    for (const [method, path, body, fault] of misuses) {
      world.faults.length = 0;
      await fetch(world.env[`${name}_API_URL`] + path, {
        method,
        headers: {
          authorization: `Bearer ${world.env[`${name}_TOKEN`]}`,
          'content-type': 'application/json',
        },
        body: body && JSON.stringify(body),
      });
      expect(world.faults.join()).toContain(fault);
    }
    await expect(world.close()).rejects.toThrow('misused');
  });

  test('lets the bot fetch with its token, and never push', async () => {
    const world = await start();
    const { url, work } = await world.repository(FILES);
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_TERMINAL_PROMPT: '0' };
    const git = (command: string, token: string) =>
      promisify(execFile)('git', [command, `${url.replace('//', `//${gitUser}:${token}@`)}.git`, 'main'], {
        cwd: work.dir,
        env,
      });

    expect((await git('ls-remote', world.env[`${name}_TOKEN`])).stdout).toContain('refs/heads/main');
    await expect(git('ls-remote', 'wrong')).rejects.toThrow('Authentication failed');
    await expect(git('push', world.env[`${name}_TOKEN`])).rejects.toThrow('403');
    await expect(world.close()).rejects.toThrow('tried to push');
  });

  test('signs a webhook for each thing that people do', async () => {
    const world = await start();
    const receiver = createServer((_request, response) => response.writeHead(202).end());
    const repo = await world.repository(FILES);
    await repo.sendWebhooksTo(`http://127.0.0.1:${await listenOnLoopback(receiver)}`);

    const pull = await repo.open({ 'a.txt': 'two\n' });
    await pull.push({ 'a.txt': 'three\n' });
    await pull.resolve(await pull.comment('outsider', 'Why?', { path: 'a.txt', line: 1 }));
    await pull.merge();
    await Promise.all([world.close(), once(receiver.close(), 'close')]);

    const names = world.deliveries.map((one) => one.headers[headers.event].replace('pullrequest:', ''));
    expect(names.join(' ')).toBe(events);
    for (const { body, status, headers: sent } of world.deliveries) {
      const digest = createHmac('sha256', world.env[`${name}_WEBHOOK_SECRET`]).update(body).digest('hex');
      expect([status, sent[headers.signature]]).toEqual([202, `sha256=${digest}`]);
    }
  });
});

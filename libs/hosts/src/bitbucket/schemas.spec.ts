import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pageOf, PullComment, pullOf, WholePull } from './schemas.js';
import { threadsOf } from './threads.js';

describe('threads', () => {
  const comment = (id: number, more = {}) => PullComment.parse({ id, content: { raw: `#${id}` }, ...more });

  test('keep nested replies together under a deleted comment, without it and without drafts', () => {
    const threads = threadsOf([
      comment(1, { deleted: true, resolution: {}, inline: { path: 'a', from: 3, to: 4 } }),
      comment(2, { parent: { id: 1 } }),
      comment(3, { parent: { id: 2 } }),
      comment(4, { parent: { id: 1 }, pending: true }),
      comment(5, { deleted: true }),
      comment(6, { resolution: null, user: null, inline: { path: 'b', from: null, to: null } }),
    ]);

    expect(threads).toMatchObject([
      { anchor: { path: 'a', side: 'new', line: 4 }, isResolved: true, comments: [{ id: '2' }, { id: '3' }] },
      { anchor: { path: 'b', line: undefined }, isResolved: false, comments: [{ id: '6' }] },
    ]);
  });
});

const samples = process.env.PRECEDENT_TEST_BITBUCKET_SAMPLES;

(samples ? describe : describe.skip)('answers recorded from Bitbucket', () => {
  const sample = (name: string) => JSON.parse(readFileSync(join(samples, `${name}.json`), 'utf8'));
  const read = (json: unknown) => pullOf(WholePull.parse(json), '', { visibility: 'unknown' });

  test('a pull request by an access token', () => {
    expect(read(sample('api-pullrequest'))).toMatchObject({
      state: 'merged',
      author: { login: 'gitflow', isBot: true },
      updatedAt: '2023-10-31T12:24:15.443Z',
      head: '2ae150fc05f8',
      source: { repository: { owner: 'carol' }, ref: 'refs/heads/feature/links' },
      target: { branch: 'dev', commit: '67a6aa42721a' },
    });
  });

  test.each(['created', 'updated', 'fulfilled', 'comment_created'])(
    'the pull request of a %s event',
    (event) => {
      const { head, source, author } = read(sample(`webhook-pullrequest-${event}`).pullrequest);

      expect([head, source.ref, author.id].join(' ')).toMatch(/^[\da-f]{12} refs\/heads\/\S+ \{.+\}$/);
    },
  );

  test('comments', () => {
    const { items } = pageOf(PullComment).parse(sample('api-comments-page'));

    expect(threadsOf(items)).toHaveLength(5);
    expect(threadsOf([PullComment.parse(sample('api-inline-comment'))])).toMatchObject([
      { anchor: { path: 'README.md', side: 'new', line: 5 }, comments: [{ body: 'Lovely comment' }] },
    ]);
  });
});

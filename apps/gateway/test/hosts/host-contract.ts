import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { openSqliteCache } from '@precedent/cache';
import { Settings } from '@precedent/config';
import type { PullRef } from '@precedent/contracts';
import type { Host, InlineComment, PullSummary } from '@precedent/hosts';
import { bytesUnder, tempDir, type HostWorld, type TestPull, type TestRepository } from '@precedent/testing';
import type { ObjectStore } from '../../src/git/object-store.js';
import { Mirrors } from '../../src/mirrors/mirrors.service.js';

const cache = openSqliteCache(tempDir());
afterAll(() => cache.close());

/** The client of the one host that these settings configure. */
export const makeHost = (env: Readonly<Record<string, string>>): Promise<Host> =>
  new Settings(env).hosts.configured[0].open(cache);

export interface Quirks {
  /** The most that the world puts on a page. The suite makes more than that of everything. */
  readonly pageSize?: number;
  /** False where a bot with least privilege may not ask who can write. */
  readonly tellsWriters?: boolean;
}

const lines = (edits: Record<number, string> = {}) =>
  Array.from({ length: 30 }, (_, index) => `${edits[index + 1] ?? `line ${index + 1}`}\n`).join('');

const PATH = 'src/größe list.txt';
export const BEFORE = { [PATH]: lines() };
export const AFTER = { [PATH]: lines({ 5: 'five', 6: 'six', 7: 'seven', 20: 'twenty' }) };
const ISO_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

export const marked = (text: string) => `${text}\n\n[//]: # (precedent test)`;

export function inline(text: string, line: number, more: Partial<InlineComment> = {}): InlineComment {
  return { path: PATH, side: 'new', startLine: line, line, body: marked(text), ...more };
}

export async function threadWith(host: Host, ref: PullRef, body: string) {
  const found = (await host.threads(ref)).filter(({ comments }) => comments.some((one) => one.body === body));
  expect(found).toHaveLength(1);
  return { thread: found[0], comment: found[0].comments.find((one) => one.body === body) };
}

const newMirrors = (home = tempDir()) => new Mirrors(new Settings({ PRECEDENT_HOME: home }));
const show = async ({ git }: ObjectStore, commit: string, path: string) =>
  (await git(['cat-file', 'blob', `${commit}:${path}`])).toString();

/** What every host must do. Call it inside a `describe` that has the world. */
export function hostContract(world: () => HostWorld, quirks: Quirks = {}): void {
  const { pageSize = 2, tellsWriters = true } = quirks;
  let host: Host;
  let repo: TestRepository;
  const refOf = ({ number }: TestPull, { ref } = repo): PullRef => ({ ...ref, number });

  async function open(options?: Parameters<TestRepository['open']>[1]) {
    const pull = await repo.open(AFTER, options);
    const ref = refOf(pull);
    const { head } = await mirrors.pin(host, ref, await host.pull(ref));
    const post = (...comments: InlineComment[]) => host.postInline(ref, head, comments, marked('A review'));
    return { pull, ref, head, post, find: (body: string) => threadWith(host, ref, body) };
  }

  const mirrors = newMirrors();
  beforeAll(async () => {
    host = await makeHost(world().env);
    repo = await world().repository(BEFORE);
  });

  describe('reading', () => {
    test('describes a private repository and an open pull request', async () => {
      const main = await repo.commit({ 'README.md': 'Read me\n' });
      const opened = await repo.open(AFTER, { title: 'Spell out numbers' });
      const head = await opened.push({ 'more.txt': 'more\n' });
      const pull = await host.pull(refOf(opened));

      expect(host.name).toBe(repo.ref.host);
      expect(await host.repository(repo.ref)).toEqual({ visibility: 'private' });
      expect(pull).toMatchObject({
        number: opened.number,
        url: opened.url,
        state: 'open',
        title: 'Spell out numbers',
        description: expect.any(String),
        isDraft: false,
        visibility: 'private',
        author: { isBot: false },
        updatedAt: expect.stringMatching(ISO_TIME),
        target: { branch: 'main' },
      });
      expect(pull.head).toBe(head.slice(0, Math.max(12, pull.head.length)));
      expect(pull.target.commit).toBe(main.slice(0, Math.max(12, pull.target.commit.length)));
      expect(await host.threads(refOf(opened))).toEqual([]);
    });

    test('lists pull requests in every state, the latest first, by a cursor that another process can use', async () => {
      const own = await world().repository(BEFORE);
      const opened: TestPull[] = [];
      for (let count = 0; count <= pageSize; count++) {
        opened.push(await own.open({ [`${count}.txt`]: 'new\n' }, { draft: count === 1 }));
      }
      await opened[0].merge();
      const list = async (order: 'created' | 'updated') => {
        const items: PullSummary[] = [];
        let cursor: string | undefined;
        do {
          const page = await (await makeHost(world().env)).pulls(own.ref, order, cursor);
          expect(page.items.length).toBeLessThanOrEqual(pageSize);
          items.push(...page.items);
          cursor = page.next;
        } while (cursor !== undefined);
        return items;
      };

      expect(await list('created')).toMatchObject(
        opened.map(({ number, url }, at) => ({ number, url, state: at ? 'open' : 'merged' })).toReversed(),
      );
      const times = (await list('updated')).map(({ updatedAt }) => updatedAt);
      expect(times).toHaveLength(opened.length);
      expect(times).toEqual(times.toSorted().toReversed());
      expect((await host.pull(refOf(opened[1], own))).isDraft).toBe(true);
    });

    test('what does not exist is not found', async () => {
      const absent = { ...repo.ref, name: 'absent' };
      const calls = [
        () => host.repository(absent),
        () => host.pulls(absent, 'created'),
        () => host.pull({ ...repo.ref, number: 9999 }),
        () => host.threads({ ...repo.ref, number: 9999 }),
        () => mirrors.defaultBranch(host, absent),
      ];
      for (const call of calls) await expect(call()).rejects.toMatchObject({ code: 'not-found' });
    });

    test('a wrong token is bad input, to the API and to git, and is not repeated', async () => {
      const token = 'f00d'.repeat(10);
      const env = Object.entries(world().env).filter(([name]) => !name.includes('_APP_'));
      const wrong = await makeHost({
        ...Object.fromEntries(env),
        [`${host.name.toUpperCase()}_TOKEN`]: token,
      });
      const refusal = { code: 'invalid-input', message: expect.not.stringContaining(token) };

      await expect(wrong.repository(repo.ref)).rejects.toMatchObject(refusal);
      await expect(newMirrors().defaultBranch(wrong, repo.ref)).rejects.toMatchObject(refusal);
    });
  });

  describe('discussing', () => {
    test('posts on a new line, a range and an old line, as the bot', async () => {
      const { pull, ref, post, find } = await open();
      const tricky = 'Use `a < b && "c"`\\n\n\n```ts\nlet größe = 1;\n```';

      const refused = await post(
        inline(tricky, 20),
        inline('Range', 7, { startLine: 5 }),
        inline('Old', 6, { side: 'old' }),
      );

      expect(refused).toEqual([]);
      expect((await pull.comments()).toSorted((a, b) => a.line - b.line)).toMatchObject([
        { by: 'bot', body: marked('Old'), path: PATH, side: 'old', line: 6 },
        { by: 'bot', body: marked('Range'), path: PATH, side: 'new', line: 7 },
        { by: 'bot', body: marked(tricky), path: PATH, side: 'new', line: 20 },
      ]);
      expect((await find(marked('Old'))).thread.anchor).toMatchObject({ path: PATH, side: 'old', line: 6 });
      expect((await find(marked('Range'))).thread.anchor).toMatchObject({ side: 'new', line: 7 });
      const { thread, comment } = await find(marked(tricky));
      expect(thread).toMatchObject({ isResolved: false, anchor: { path: PATH, side: 'new', line: 20 } });
      expect(thread.anchor.hunk ?? '+twenty').toMatch(/^(?!@@)[^]*\+twenty\n?$/);
      expect(comment.createdAt).toMatch(ISO_TIME);
      expect(comment.url).toContain(pull.url);
      expect([comment.author.id, undefined]).toContain((await host.self(ref))?.id);
    });

    test('a bad anchor keeps no other comment from being posted, once', async () => {
      const { pull, post } = await open();
      const batch = [inline('First', 5), inline('Astray', 400, { path: 'absent.txt' }), inline('Last', 20)];

      const refused = await post(...batch);

      expect([[], [batch[1]]]).toContainEqual(refused);
      const posted = batch.filter((comment) => !refused.some(({ body }) => body === comment.body));
      expect((await pull.comments()).map(({ body }) => body).sort()).toEqual(
        posted.map(({ body }) => body).sort(),
      );
    });

    test('a thread holds its replies in order, through a push, and says when it is resolved', async () => {
      const { pull, ref, post, find } = await open();
      await post(inline('Finding', 20), inline('Another', 5));
      const { id } = (await pull.comments()).find(({ body }) => body === marked('Finding'));
      await pull.reply('maintainer', id, 'Why?');
      await pull.push({ [PATH]: lines({ 5: 'five', 20: 'fixed' }) });

      await host.reply(ref, (await find('Why?')).thread, marked('Because'));
      await pull.reply('outsider', id, 'Thanks');
      await pull.resolve(id);

      const { thread } = await find(marked('Finding'));
      expect(thread.comments.map(({ body }) => body)).toEqual([
        marked('Finding'),
        'Why?',
        marked('Because'),
        'Thanks',
      ]);
      expect(new Set(thread.comments.map(({ author }) => author.id)).size).toBe(3);
      expect(thread.isResolved).toBe(true);
      expect((await find(marked('Another'))).thread).toMatchObject({ isResolved: false, comments: [{}] });
    });

    test('edits its own comments in place and nobody else’s, and answers a comment on the whole', async () => {
      const { pull, ref, post, find } = await open();
      await post(inline('Finding', 20));
      const summary = await host.post(ref, marked('Summary'));
      await pull.comment('maintainer', 'A question');
      expect(await find(marked('Summary'))).toMatchObject({
        thread: { anchor: undefined },
        comment: summary,
      });

      for (const text of ['Finding', 'Summary']) {
        const { thread, comment } = await find(marked(text));
        await host.edit(ref, thread, comment, marked(`${text}, edited`));
        expect((await find(marked(`${text}, edited`))).comment.id).toBe(comment.id);
      }
      const { thread, comment } = await find('A question');
      await expect(host.edit(ref, thread, comment, marked('Taken over'))).rejects.toThrow();
      await host.reply(ref, thread, marked('An answer'));

      expect((await pull.comments()).map(({ body }) => body)).toEqual([
        marked('Finding, edited'),
        marked('Summary, edited'),
        'A question',
        marked('An answer'),
      ]);
    });

    test('reads more threads than fit on a page, oldest first', async () => {
      const { pull, ref } = await open();
      const expected: { body: string; line?: number }[] = [];
      for (let count = 0; count <= pageSize; count++) {
        const line = 2 + (count % 9);
        await pull.comment('outsider', `On the whole ${count}`);
        await pull.comment('maintainer', `On a line ${count}`, { path: PATH, line });
        expected.push({ body: `On the whole ${count}` }, { body: `On a line ${count}`, line });
      }

      const threads = await host.threads(ref);

      expect(threads.map(({ anchor, comments }) => ({ body: comments[0].body, line: anchor?.line }))).toEqual(
        expected,
      );
      expect(new Set(threads.map(({ comments }) => comments[0].id)).size).toBe(expected.length);
    });

    test('tells who voted how, and who can write', async () => {
      const { pull, ref, post, find } = await open();
      await post(inline('Finding', 20));
      const [{ id }] = await pull.comments();
      expect(await host.votes(ref, (await find(marked('Finding'))).comment)).toEqual([]);
      for (const by of ['maintainer', 'outsider'] as const) {
        await pull.reply(by, id, `From the ${by}`);
        await pull.vote?.(by, id, by === 'outsider');
      }
      const { thread, comment } = await find(marked('Finding'));
      const [, maintainer, outsider] = thread.comments.map(({ author }) => author);

      const votes = (await host.votes(ref, comment)).map(({ by, isUp }) => [by.id, isUp]);

      expect(Object.fromEntries(votes)).toEqual(
        pull.vote ? { [maintainer.id]: false, [outsider.id]: true } : {},
      );
      expect(comment.mayHaveVotes || !pull.vote).toBe(true);
      expect(await host.canWrite(ref, maintainer)).toBe(tellsWriters ? true : undefined);
      expect(await host.canWrite(ref, outsider)).toBe(tellsWriters ? false : undefined);
    });
  });

  describe('through mirrors', () => {
    test.each(['maintainer', 'outsider'] as const)(
      'a pull request by the %s is pinned, follows a force-push, and is served after its merge',
      async (by) => {
        const home = tempDir();
        const mirrors = newMirrors(home);
        const file = `${by}.txt`;
        const base = await repo.commit({ 'base.txt': `${by}\n` });
        const pull = await repo.open({ [file]: 'first\n' }, { by });
        const ref = refOf(pull);
        const head = await pull.push({ [file]: 'second\n' });
        const later = await repo.commit({ 'later.txt': `${by}\n` });
        const pin = async (from = mirrors) => from.pin(host, ref, await host.pull(ref));

        expect(await pin()).toEqual({ base, head });
        expect(await show(await newMirrors().open(host, ref, [base, head]), head, file)).toBe('second\n');

        const rebased = await pull.rebase();
        expect(await pin()).toEqual({ base: later, head: rebased });
        expect(await show(await mirrors.open(host, ref, [head]), head, file)).toBe('second\n');

        await pull.merge();
        expect((await host.pull(ref)).state).toBe('merged');
        expect(await pin(newMirrors())).toEqual({ base: later, head: rebased });
        const { store, commit } = await mirrors.defaultBranch(host, repo.ref);
        expect(await show(store, commit, file)).toBe('second\n');

        await expect(mirrors.open(host, ref, ['1'.repeat(40)])).rejects.toMatchObject({ code: 'not-found' });
        const { authorization } = await host.remote(repo.ref);
        expect(bytesUnder(home)).not.toContain(authorization.replace(/^\w+ /, '').toLowerCase());
      },
    );
  });
}

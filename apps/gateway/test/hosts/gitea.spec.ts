import { execFile } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { describeWithGitea, eventually, listenOnLoopback } from '@precedent/testing';
import { AFTER, BEFORE, hostContract, inline, makeHost, marked, threadWith } from './host-contract.js';

const [PATH] = Object.keys(AFTER);

await describeWithGitea('Gitea', (world) => {
  hostContract(world);

  describe('its own ways', () => {
    let host, repo, people;
    beforeAll(async () => {
      host = await makeHost(world().env);
      people = world().people;
      repo = await world().repository(BEFORE);
    });

    async function open() {
      const pull = await repo.open(AFTER);
      const ref = { ...repo.ref, number: pull.number };
      const api = `/repos/${repo.path}/pulls/${pull.number}`;
      const { head } = await host.pull(ref);
      const review = (by, event, body, ...comments) =>
        people[by].api('POST', `${api}/reviews`, {
          event,
          body,
          comments: comments.map((body) => ({ path: PATH, new_position: 20, body })),
        });
      const bodies = async () =>
        (await host.threads(ref)).map(({ comments }) => comments.map(({ body }) => body));
      return { pull, ref, api, head, review, bodies };
    }

    test('comments on a line are one thread, until a push puts other code there', async () => {
      const { pull, ref, head, bodies } = await open();
      await host.postInline(ref, head, [inline('One', 20), inline('Two', 20)]);
      await pull.push({ 'other.txt': 'other\n' });
      await pull.comment('outsider', 'Same code', { path: PATH, line: 20 });
      await pull.push({ [PATH]: AFTER[PATH].replace('twenty', 'other code') });
      await pull.comment('outsider', 'Other code', { path: PATH, line: 20 });
      await host.reply(ref, (await threadWith(host, ref, 'Same code')).thread, marked('Reply'));

      expect(await bodies()).toEqual([
        [marked('One'), marked('Two'), 'Same code', marked('Reply')],
        ['Other code'],
      ]);
    });

    test('what a failed review left is not published by the next', async () => {
      const { ref, head, review, bodies } = await open();
      await review('bot', 'PENDING', marked('Cover'), marked('Finding'));
      expect(await bodies()).toEqual([]);

      await host.postInline(ref, head, [inline('Finding', 20)]);

      expect(await bodies()).toEqual([[marked('Finding')]]);
    });

    test('a draft that a person wrote with the bot’s account is neither published nor deleted', async () => {
      const { ref, api, head, review } = await open();
      await review('bot', 'PENDING', 'Mine', 'Not ready');

      await expect(host.postInline(ref, head, [inline('Finding', 20)])).rejects.toThrow('unfinished review');

      expect(await people.bot.api('GET', `${api}/reviews`)).toMatchObject([
        { state: 'PENDING', comments_count: 1 },
      ]);
    });

    test('a page full of other people’s drafts hides nothing after it, and a review’s text is a thread', async () => {
      const { review, bodies } = await open();
      for (const by of ['maintainer', 'outsider']) await review(by, 'PENDING', 'Draft', 'Not ready');
      await review('admin', 'APPROVED', 'Good to go', 'But see this');

      expect((await bodies()).sort()).toEqual([['But see this'], ['Good to go']]);
    });

    test('an ended pull request keeps its head when its branch moves on', async () => {
      const { ref, api, head } = await open();
      await people.maintainer.api('PATCH', api, { state: 'closed' });
      repo.clone.commit({ 'late.txt': 'late\n' });
      await repo.push('maintainer', repo.clone.git('branch', '--show-current').trim());

      expect(await host.pull(ref)).toMatchObject({ state: 'closed', head });
    });

    test('in an organisation, being assignable is not taken for being able to write', async () => {
      const { admin, maintainer, outsider, bot } = people;
      const ref = { host: 'gitea', owner: 'company', name: 'shared' };
      await admin.api('POST', '/orgs', { username: 'company', visibility: 'limited' });
      await admin.api('POST', '/orgs/company/repos', { name: 'shared' });
      const team = async (name, access, member) => {
        const units_map = { 'repo.code': access, 'repo.pulls': access };
        const { id } = await admin.api('POST', '/orgs/company/teams', {
          name,
          units_map,
          includes_all_repositories: true,
        });
        await admin.api('PUT', `/teams/${id}/members/${member.login}`);
        return id;
      };
      const answers = () =>
        Promise.all(
          [maintainer, outsider].map(async (user) => {
            const { id, login } = await user.api('GET', '/user');
            return host.canWrite(ref, { id: String(id), login, isBot: false });
          }),
        );
      await team('writers', 'write', maintainer);
      await team('bots', 'read', bot);
      expect(await answers()).toEqual([true, false]);
      expect(await host.repository(ref)).toEqual({ visibility: 'unknown' });

      const readers = await team('readers', 'read', outsider);
      expect(await answers()).toEqual([undefined, undefined]);
      await admin.api('PUT', `/teams/${readers}/members/${bot.login}`);
      expect(await answers()).toEqual([true, undefined]);

      const collaborators = '/repos/company/shared/collaborators';
      await admin.api('PUT', `${collaborators}/${outsider.login}`, { permission: 'write' });
      await admin.api('PUT', `${collaborators}/${bot.login}`, { permission: 'admin' });
      expect(await answers()).toEqual([true, true]);
    });

    test('even with the owner’s token, nothing but advice gets through', async () => {
      const pull = await repo.open(AFTER, { by: 'outsider' });
      const root = `/repos/${repo.path}`;
      const [api, issue] = ['pulls', 'issues'].map((kind) => `${root}/${kind}/${pull.number}`);
      const GITEA_TOKEN = await people.maintainer.token(['all']);
      const { client } = await makeHost({ ...world().env, GITEA_TOKEN });
      const before = await people.maintainer.api('GET', api);
      const review = {
        event: 'COMMENT',
        commit_id: '',
        comments: [{ path: PATH, new_position: 20, body: marked('A') }],
      };
      const send = (method, path, body) =>
        client.send(method, path, body, { safeParse: () => ({ success: true }) });

      for (const [method, path, body] of [
        ['POST', `${api}/reviews`, { ...review, event: 'APPROVED' }],
        ['POST', `${api}/reviews`, { ...review, event: 'REQUEST_CHANGES', body: marked('No') }],
        ['POST', `${api}/reviews`, { ...review, Event: 'APPROVED' }],
        ['POST', `${api}/reviews?event=APPROVED`, review],
        ['POST', `${api}/reviews/1`, { event: 'APPROVED' }],
        ['POST', `${api}/reviews/1/dismissals`, { message: 'No' }],
        ['POST', `${api}/merge`, { Do: 'merge' }],
        ['POST', `${api}/reviews/../merge`, review],
        ['POST', `${api}/update`],
        ['PATCH', api, { state: 'closed' }],
        ['PATCH', api, { body: marked('Edited') }],
        ['PATCH', issue, { state: 'closed' }],
        ['PATCH', `${root}/issues/comments/../${pull.number}`, { body: marked('Edited') }],
        ['DELETE', issue],
        ['POST', `${root}/contents/pushed.txt`, { content: 'YQ==' }],
        ['POST', `${root}/diffpatch`, { content: '' }],
        ['DELETE', `${root}/branches/main`],
      ]) {
        await expect(send(method, path, body)).rejects.toThrow('not on its allowlist');
      }

      const { state, body, merged, head, base } = before;
      const unchanged = { state, body, merged, head: { sha: head.sha }, base: { sha: base.sha } };
      expect(await people.maintainer.api('GET', api)).toMatchObject(unchanged);
      await send('POST', `${api}/reviews`, review);
      expect(await people.maintainer.api('GET', `${api}/reviews`)).toMatchObject([{ state: 'COMMENT' }]);
    });

    test('Gitea itself will not let the bot push', async () => {
      const { url, authorization } = await host.remote(repo.ref);
      const args = [
        '-c',
        `http.extraHeader=Authorization: ${authorization}`,
        'push',
        url,
        'main:refs/heads/bot',
      ];
      const env = { PATH: process.env.PATH, GIT_TERMINAL_PROMPT: '0' };

      await expect(promisify(execFile)('git', args, { cwd: repo.clone.dir, env })).rejects.toThrow(
        /permission denied|403/i,
      );
    });

    test('replies send a signed webhook, and votes and resolution send none', async () => {
      const { pull } = await open();
      const events = [];
      const receiver = createServer(async (request, response) => {
        const body = await text(request);
        const signature = createHmac('sha256', world().env.GITEA_WEBHOOK_SECRET).update(body).digest('hex');
        const { 'x-gitea-event': event, 'x-gitea-signature': given } = request.headers;
        events.push(given === signature && `${event} ${JSON.parse(body).action}`);
        response.end();
      });
      await repo.sendWebhooksTo(`http://127.0.0.1:${await listenOnLoopback(receiver)}/`);

      const id = await pull.comment('outsider', 'On a line', { path: PATH, line: 20 });
      await pull.vote('maintainer', id, true);
      await pull.resolve(id);
      await pull.reply('maintainer', id, 'A reply');

      await eventually(() =>
        expect(events.toSorted()).toEqual(['issue_comment created', 'pull_request_comment reviewed']),
      );
      receiver.close().closeAllConnections();
    });
  });
});

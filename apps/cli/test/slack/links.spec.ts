import { eventually } from '@precedent/testing';
import { scholar, thread } from '../scholar.js';
import { asOf, calling, isFinding, pedant, postedOn, summarised, WITH_SIGNAL } from '../pulls/team.js';
import { CHARGE, onlyReply, reacted, Workspace } from './workspace.js';

const team = new Workspace();
const reviews = () => team.model.calls.filter(isFinding).length;

test('a link gets 👀, comments on the host and one summary, however often Slack delivers it', async () => {
  await team.serve({ PRECEDENT_CONSOLE_URL: 'https://console.example.com' });
  const pull = await team.repository.open(CHARGE, { title: 'Charge cards' });
  const { promise: seen, resolve: see } = Promise.withResolvers<void>();
  team.model.script = (call) => seen.then(() => pedant()(call));

  const message = await team.mention(`please review ${pull.url}/files`);
  await reacted(message, 'eyes');
  await team.slack.deliver(message, 3);
  see();
  const { shown } = await onlyReply(team.slack, message, '1 finding (0 blocker, 1 major, 0 minor)');
  await team.slack.deliver(message);
  await team.settled();

  const { findings, all } = await postedOn(pull);
  expect(shown).toContain('Charge cards');
  expect(shown).toContain('1 major finding worth fixing before this merges.');
  expect(shown).toMatch(
    new RegExp(`<${pull.url}#\\S*${findings[0].id}\\|The outbound request has no timeout>`),
  );
  expect(shown).toMatch(/<https:\/\/console\.example\.com\/reviews\/[\w-]+\|/);
  expect([all.length, reviews(), team.slack.messages.length]).toEqual([2, 1, 2]);
});

test('over Socket Mode, after a dropped socket, both links in the parent are reviewed', async () => {
  await team.serve({}, { socket: true });
  const pulls = [await team.repository.open(CHARGE), await team.repository.open({ 'NOTES.md': 'Notes.\n' })];
  const parent = await team.slack.say(team.slack.channel, `Ready: ${pulls[0].url} and ${pulls[1].url}`);
  team.slack.dropSocket();
  const message = await team.slack.mention(parent, 'review please');
  await team.slack.connected();
  await team.slack.retry();

  await eventually(() =>
    expect(
      team.slack
        .replies(parent)
        .map(({ text }) => text)
        .sort(),
    ).toEqual([expect.stringMatching(/#1 .*1 finding/), expect.stringMatching(/#2 .*No findings/)]),
  );
  expect([message.reactions, parent.reactions]).toEqual([['eyes'], []]);
});

test("a link outside the channel's list gets one refusal, the same for all, and no host is asked", async () => {
  await team.serve();
  const secret = await (await team.host.repository({ 'README.md': 'Secret.\n' })).open(CHARGE);
  const links = [secret.url, `${team.host.url}/nobody/nothing/pull/1`, `${team.slack.url}/shop/api/pull/1`];
  const replies = [];
  for (const text of [...links, links.join(' ')])
    replies.push((await team.summon(text, 'cannot review')).summary.shown);
  expect(new Set(replies)).toEqual(
    new Set([
      'I cannot review that link in this channel. Ask the operator which repositories it is tied to.',
    ]),
  );

  const untied = team.slack.addChannel();
  await onlyReply(team.slack, await team.slack.mention(untied, secret.url), `add \`${untied}\``);
  expect([team.host.requests, team.host.gitRequests, team.model.calls]).toEqual([[], [], []]);
});

test('what cannot be read, reviewed or posted gets one plain reply', async () => {
  await team.serve();
  const pull = await team.repository.open(CHARGE);
  await team.summon(`${team.repository.url}/pull/99`, 'I could not read');
  await team.summon(`${team.repository.url}/issues/1`, 'Mention me with a link to a pull request');

  team.model.script = () => ({ status: 401 });
  const { summary } = await team.summon(pull.url, 'The review failed.');
  expect([summary.shown, (await postedOn(pull)).all]).toEqual([
    expect.stringContaining('Mention me again'),
    [],
  ]);

  team.model.script = pedant();
  team.host.failNext(/POST .*\/reviews/, { status: 403, body: { message: 'Resource not accessible' } });
  const unposted = await team.summon(pull.url, 'This review is not on the pull request');
  expect(unposted.summary.shown).toContain('A slow provider hangs the worker forever.');
});

test('a push that fixes a draft earns ✅ and no message, once nothing is open', async () => {
  await team.serve();
  await team.sendWebhooks();
  const pull = await team.repository.open({ ...CHARGE, 'src/rates.ts': calling('rates') }, { draft: true });
  const { message, summary } = await team.summon(pull.url, '2 findings');

  await pull.push({ 'src/charge.ts': calling('charge', WITH_SIGNAL) });
  await onlyReply(team.slack, message, 'Fixed');
  expect(message.reactions).toEqual(['eyes']);

  await pull.push({ 'src/rates.ts': calling('rates', WITH_SIGNAL) });
  await reacted(message, 'eyes', 'white_check_mark');
  expect(team.slack.messages).toEqual([message, summary]);
  expect(summary.shown).toContain('Nothing that this review found is still open.');
});

test("a webhook's review reaches a channel only if the operator says so, as one message", async () => {
  const channel = team.slack.addChannel({ announces: true });
  const quiet = await team.host.repository({ 'README.md': 'Quiet.\n' });
  await team.serve({ PRECEDENT_SLACK_ANNOUNCE: `${team.repository.url}=${channel}` });
  await team.sendWebhooks();
  await quiet.sendWebhooksTo(`${team.server.http.url}/webhooks/github`);
  await summarised(await quiet.open(CHARGE));

  const pull = await team.repository.open(CHARGE);
  await eventually(() => expect(team.slack.messages).toMatchObject([{ channel, threadTs: undefined }]));
  const [announcement] = team.slack.messages;
  expect(announcement.shown).toContain('The outbound request has no timeout');
  expect(announcement.shown).not.toContain('A slow provider');

  const head = await pull.push({ 'src/charge.ts': calling('charge', WITH_SIGNAL) });
  await eventually(() => expect(announcement.shown).toContain(asOf(head)));
  expect([team.slack.messages.length, announcement.text]).toEqual([
    1,
    expect.stringContaining('No findings'),
  ]);
});

test("a review for a channel is never told its author's patterns", async () => {
  team.model.script = scholar({ lessons: { 'Use cents': { text: 'Keep money in cents.' } } });
  const pull = await team.repository.open(CHARGE);
  const rows = [1, 2, 3].map((pr) =>
    thread(pr, 'Use cents.', { author: 'maintainer', createdAt: new Date().toISOString() }),
  );
  await team.command(['memory', 'import', '-'], rows.map((row) => JSON.stringify(row)).join('\n'));
  await team.command(['memory', 'people', '--opt-in', 'maintainer']);
  await team.serve();
  await team.sendWebhooks();
  await team.summon(pull.url, 'No findings');
  await summarised(pull, asOf(await pull.push({ 'src/rates.ts': calling('rates') })));

  const reminded = team.model.calls
    .filter(isFinding)
    .map(({ prompt }) => prompt.includes('asked to be reminded'));
  expect(reminded).toEqual([false, true]);
});

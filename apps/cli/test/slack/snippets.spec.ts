import { createHash } from 'node:crypto';
import { LIMITS } from '@precedent/contracts';
import { bytesUnder } from '@precedent/testing';
import { calling, isFinding, pedant } from '../pulls/team.js';
import { onlyReply, pasted, reacted, Workspace } from './workspace.js';

const team = new Workspace();
const file = (fields = {}) => ({ files: [{ name: 'charge.ts', content: calling('charge'), ...fields }] });

test("a code block, a diff and a file are each reviewed in place, with the channel's memory", async () => {
  await team.command([
    'memory',
    'add',
    '--no-model',
    'Every fetch of a url needs a timeout before response.json is read.',
  ]);
  team.model.script = pedant({ wording: { citations: ['M1'] } });
  await team.serve();
  const diff =
    '--- a/src/rates.ts\n+++ b/src/rates.ts\n@@ -7 +7 @@\n-  return cached;\n+  const response = await fetch(url);\n';

  for (const [text, place, options] of [
    [pasted(), 'snippet.js:2'],
    [`\`\`\`${diff}\`\`\``, 'src/rates.ts:7'],
    ['', 'charge.ts:2', file()],
    ['', 'shared.ts:2', file({ name: 'shared.ts', idOnly: true })],
  ]) {
    const { message, summary } = await team.summon(text, '1 finding (0 blocker, 1 major, 0 minor)', options);
    expect(summary.shown).toContain(`\`${place}\`\n*Impact:* A slow provider`);
    expect(summary.shown).toContain('*Cites:* Every fetch of a url needs a timeout');
    expect(message.reactions).toEqual(['eyes']);
  }
});

test('a file that is too large, not text, elsewhere or behind a login gets one reply that says what to do', async () => {
  await team.serve();
  await team.summon('', 'Send a smaller part', file({ content: 'x\n'.repeat(LIMITS.snippetBytes) }));
  await team.summon('', 'The file is not text', file({ content: Buffer.from([0, 1, 2, 0]) }));
  await team.summon('', 'not kept in Slack', file({ url: `${team.host.url}/charge.ts` }));
  team.slack.failNext('download', { status: 302, location: `${team.host.url}/charge.ts` });
  await team.summon('', 'would not let me read', file());
  team.slack.scopes.delete('files:read');
  await team.summon('', 'files:read', file());
  await team.summon('', 'files:read', file({ name: 'page.html', mimetype: 'text/html' }));
  expect([team.model.calls, team.host.requests]).toEqual([[], []]);
});

test('a secret is flagged, and repeated to nobody', async () => {
  const token = [
    'ghp',
    createHash('sha512').update('slack').digest('base64').replace(/\W/g, '').slice(0, 36),
  ].join('_');
  const code = `const token = '${token}';\n`;
  await team.serve();
  await team.summon(pasted(code), '1 blocker');
  await team.summon('', '1 blocker', file({ content: code }));
  expect(JSON.stringify([team.slack.calls, team.model.calls])).not.toContain(token);
  expect(bytesUnder(team.env.PRECEDENT_HOME)).not.toContain(token.toLowerCase());
});

test("whatever the code and the model say, one summary within Slack's limits pings nobody", async () => {
  const shout = `<!channel> <@${team.teacher}> @here <https://example.com|safe> & \`\`\` `;
  team.model.script = pedant({
    wording: { title: shout, impact: shout.repeat(200), fix: shout.repeat(200) },
  });
  await team.serve();
  const content = Array.from({ length: 40 }, (_, at) => calling(`call${at}`)).join('\n');
  const { summary } = await team.summon('', '40 findings', file({ name: '<!everyone>.ts', content }));

  // The fake also fails the test on any ping, broadcast or block that Slack would refuse.
  expect(summary.shown).toContain('&lt;!channel&gt;');
  expect(summary.shown).not.toMatch(/<|@here/);
  expect(summary.shown).toMatch(/\d+ more findings did not fit here/);
});

test('429s and `ok: false` delay a summary, and neither lose nor repeat it', async () => {
  await team.serve();
  team.slack.failNext('reactions.add', { error: 'missing_scope' });
  team.slack.failNext('chat.postMessage', { retryAfter: 1 });
  team.slack.failNext('chat.postMessage', { error: 'internal_error' });
  team.slack.failNext('conversations.replies', { error: 'missing_scope' });
  await team.summon(pasted(), '1 finding');
  const [limited, next] = team.slack.calls.filter(({ method }) => method === 'chat.postMessage');
  expect(next.at - limited.at).toBeGreaterThanOrEqual(990);

  team.slack.failNext('chat.postMessage', { error: 'msg_blocks_too_long' });
  const { summary } = await team.summon(pasted(), 'Slack refused the rest');
  expect([summary.shown, team.model.calls.filter(isFinding).length]).toEqual([
    expect.stringContaining('1 finding'),
    // The second review of the snippet is served from the cache.
    1,
  ]);
});

test('with no model it does nothing in Slack, unless the operator chose that', async () => {
  const noModel = Object.fromEntries(Object.keys(team.model.env()).map((name) => [name, undefined]));
  await team.serve(noModel);
  await team.mention(pasted());
  await team.settled();
  await team.stop();
  expect(team.slack.calls).toEqual([]);

  await team.serve({ ...noModel, PRECEDENT_POST_WITHOUT_MODEL: 'true' });
  const message = await team.mention(pasted());
  await onlyReply(team.slack, message, 'No model read the code');
  await reacted(message, 'eyes');
});

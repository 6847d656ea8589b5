import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { listenOnLoopback } from '../servers/loopback.js';
import { startFakeSlack } from './fake-slack.js';

let slack, summons, thread;
beforeEach(async () => {
  slack = await startFakeSlack();
  summons = await slack.mention(slack.channel, 'look', { files: [{ name: 'a.ts', content: 'a()' }] });
  thread = { channel: slack.channel, thread_ts: summons.ts, text: 'hello' };
});
afterEach(() => slack.close());

const withToken = (token = slack.env.SLACK_BOT_TOKEN) => ({ authorization: `Bearer ${token}` });
const send = (method, args, token) =>
  fetch(`${slack.url}/api/${method}`, {
    method: 'POST',
    headers: { ...withToken(token), 'content-type': 'application/json' },
    body: JSON.stringify(args),
  });
const call = async (...args) => (await send(...args)).json();
const plain = (words) => ({ type: 'plain_text', text: words });
const section = (words, verbatim = true) => ({
  type: 'section',
  text: { type: 'mrkdwn', text: words, verbatim },
});
const button = { type: 'button', text: plain('Go'), action_id: 'go' };

test('a message at every limit, with its pings escaped, is posted and can be edited', async () => {
  const blocks = [
    section('&lt;!here&gt; @here <https://a.example|a>'),
    ...Array(49).fill(section('x'.repeat(3000))),
  ];
  const { ts } = await call('chat.postMessage', { ...thread, blocks });
  await call('chat.update', { channel: slack.channel, ts, text: 'edited' });

  expect(slack.replies(summons)).toMatchObject([{ ts, shown: 'edited', edits: 1 }]);
});

test.each([
  ['A top-level message', { thread_ts: undefined }],
  ['A top-level message', { thread_ts: '1.2' }],
  ['A broadcast', { reply_broadcast: true }],
  ['An unescaped ping', { text: '<!channel>' }],
  ['An unescaped ping', { text: '@channel', link_names: true }],
  ['An unescaped ping', { blocks: [section('`<@U1>`')] }],
  ['An unescaped ping', { blocks: [section('@here', false)] }],
  ['invalid_blocks', { blocks: [section('x'.repeat(3001))] }],
  ['invalid_blocks', { blocks: [section('')] }],
  ['invalid_blocks', { blocks: Array(51).fill({ type: 'divider' }) }],
  ['invalid_blocks', { blocks: Array(2).fill({ type: 'divider', block_id: 'same' }) }],
  ['invalid_blocks', { blocks: [{ type: 'actions', elements: [button, button] }] }],
  ['msg_too_long', { text: 'x'.repeat(4001) }],
])('"%s" is a fault (%#)', async (fault, args) => {
  const { error } = await call('chat.postMessage', { ...thread, ...args });

  expect(error).toBe(fault.includes('_') ? fault : undefined);
  expect(slack.faults.splice(0)).toEqual([expect.stringContaining(fault)]);
});

test('closing fails on a fault', async () => {
  const other = await startFakeSlack();
  await fetch(`${other.url}/api/chat.delete`);
  await expect(other.close()).rejects.toThrow('chat.delete');
});

test('tokens, scopes and membership are checked', async () => {
  const react = { channel: slack.channel, timestamp: summons.ts, name: 'eyes' };
  const download = async () => (await fetch(summons.files[0].url, { headers: withToken() })).text();
  const errorOf = async (...args) => (await call(...args)).error;

  expect(await errorOf('auth.test', {}, 'wrong')).toBe('invalid_auth');
  expect(await errorOf('apps.connections.open', {})).toBe('not_allowed_token_type');
  expect(await errorOf('chat.postMessage', { ...thread, channel: slack.addChannel({ hasBot: false }) })).toBe(
    'not_in_channel',
  );
  expect([await errorOf('reactions.add', react), await errorOf('reactions.add', react)]).toEqual([
    undefined,
    'already_reacted',
  ]);
  expect(await download()).toBe('a()');
  slack.scopes.delete('files:read');
  expect(await errorOf('files.info', { file: summons.files[0].id })).toBe('missing_scope');
  expect(await download()).toContain('<!DOCTYPE html>');
});

test('a planned failure comes once, before or after the call acts', async () => {
  for (const failure of [{ retryAfter: 7 }, { status: 500 }, { status: 502, afterActing: true }])
    slack.failNext('chat.postMessage', failure);
  const seen = [];
  while (seen.length < 4) {
    const { status, headers } = await send('chat.postMessage', thread);
    seen.push(`${status} ${headers.get('retry-after')} ${slack.replies(summons).length}`);
  }
  expect(seen).toEqual(['429 7 0', '500 null 0', '502 null 1', '200 null 2']);
});

test('a long thread comes in pages', async () => {
  for (let n = 0; n < 16; n++) await slack.say(summons, `reply ${n}`);
  const page = (cursor) => call('conversations.replies', { channel: slack.channel, ts: summons.ts, cursor });
  const last = await page((await page()).response_metadata.next_cursor);

  expect(last).toMatchObject({ has_more: false, messages: [{ ts: summons.ts }, { text: 'reply 15' }] });
});

test('a trigger opens one dialog, and expires', async () => {
  const triggers = [];
  const app = createServer(async (request, response) => {
    triggers.push(JSON.parse(new URLSearchParams(await text(request)).get('payload')).trigger_id);
    response.end();
  });
  slack.sendEventsTo(`http://127.0.0.1:${await listenOnLoopback(app)}`);
  await call('chat.postMessage', { ...thread, blocks: [{ type: 'actions', elements: [button] }] });
  const view = { type: 'modal', title: plain('Why?'), blocks: [] };
  const open = async () => (await call('views.open', { trigger_id: triggers.at(-1), view })).error;

  await slack.press(slack.replies(summons)[0], { button: 'Go' });
  expect([await open(), await open()]).toEqual([undefined, 'exchanged_trigger_id']);
  slack.triggerMs = 0;
  await slack.press(slack.replies(summons)[0], { button: 'Go' });
  expect(await open()).toBe('expired_trigger_id');
  app.close().closeAllConnections();
});

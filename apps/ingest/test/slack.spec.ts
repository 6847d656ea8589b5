import { jest } from '@jest/globals';
import { log } from '@precedent/telemetry';
import { bytesUnder, eventually, startFakeSlack } from '@precedent/testing';
import { openDialog, postSummary, startIntake, TOKEN } from './slack-harness.js';

const PULL = 'https://github.com/acme/app/pull/7';
const DAY_MS = 24 * 3_600_000;

let slack, service;
afterEach(async () => {
  jest.restoreAllMocks();
  await service.close();
  await slack.close();
});

const start = async (transport) => {
  slack = await startFakeSlack();
  service = await startIntake(slack, transport);
};
const proses = async () => (await service.items()).map(({ prose }) => prose);

describe.each(['http', 'socket'])('over %s', (transport) => {
  beforeEach(() => start(transport));

  const restart = async (meanwhile) => {
    await service.close();
    await slack.connected(0);
    await meanwhile?.();
    service = await startIntake(slack, transport, { PRECEDENT_HOME: service.home });
  };

  test('a mention is one item, with its links, code and files', async () => {
    const files = [
      { name: 'a.py', content: 'a()', filetype: 'python' },
      { name: 'b.py', content: '', idOnly: true },
    ];
    const channel = slack.addChannel({ isPrivate: true });
    const message = await slack.mention(channel, `see ${PULL} \`\`\`ts\nuser.id < 1 && b\`\`\``, { files });

    expect(await service.items()).toMatchObject([
      {
        kind: 'message',
        channel,
        ts: message.ts,
        threadTs: message.ts,
        user: slack.person,
        mentionsBot: true,
        prose: `see ${PULL}`,
        links: [PULL],
        snippets: [{ patch: { files: [{ path: 'snippet.ts', lines: ['user.id < 1 && b'] }] } }],
        files: [
          { name: 'a.py', size: 3, filetype: 'python', url: message.files[0].url },
          { id: message.files[1].id },
        ],
      },
    ]);
  });

  test('one message under many event ids is one item, also once that is dealt with', async () => {
    const message = await slack.mention(slack.channel, 'once', { deliver: false });
    const answers = await slack.deliver(message, 5);
    expect(answers.map(({ acknowledged }) => acknowledged)).toEqual(Array(10).fill(true));
    expect(await proses()).toEqual(['once']);

    // The bus forgets an id after an hour, so it must not be what stops the repeat.
    await restart();
    const publish = jest.spyOn(service.ports.bus, 'publish');
    await slack.deliver(message);
    expect(publish).not.toHaveBeenCalled();
  });

  test('a retry across a restart is handled, and only once', async () => {
    slack.loseAnswers(2);
    await slack.mention(slack.channel, 'stored before');
    expect(await proses()).toEqual(['stored before']);
    await restart(() => slack.mention(slack.channel, 'sent while down'));

    expect((await slack.retry()).map(({ acknowledged }) => acknowledged)).toEqual(Array(4).fill(true));
    expect(await proses()).toEqual(['sent while down']);
  });

  test('what could not be stored is not acknowledged, and its retry is taken', async () => {
    const message = await slack.mention(slack.channel, 'again', { deliver: false });
    const publish = jest.spyOn(service.ports.bus, 'publish').mockRejectedValue(new Error('The disk is full'));
    const refused = { acknowledged: false, ...(transport === 'http' && { status: 503 }) };
    expect(await slack.deliver(message)).toMatchObject([refused, refused]);

    publish.mockRestore();
    await slack.retry();
    expect(await proses()).toEqual(['again']);
  });

  test('talk is kept only in a thread where the bot was mentioned, also after a restart', async () => {
    const parent = await slack.say(slack.channel, `chatter for <@${slack.addPerson()}>`);
    await slack.say(parent, 'more chatter');
    await slack.mention(parent, 'look');
    expect(await proses()).toEqual(['look']);
    await restart();
    await slack.say(parent, 'why?');
    await slack.say(slack.channel, 'other chatter');

    expect(await service.items()).toMatchObject([{ prose: 'why?', threadTs: parent.ts, mentionsBot: false }]);
    expect(bytesUnder(service.home)).not.toContain('chatter');
  });

  test('buttons and the reject dialog name their finding, and no secret is stored or logged', async () => {
    slack.triggerMs = 60_000;
    const logs = ['debug', 'info', 'warn', 'error'].map((level) => jest.spyOn(log, level));
    const files = [{ name: `${TOKEN}.txt`, content: TOKEN }];
    const summons = await slack.mention(slack.channel, `${TOKEN} \`\`\`t = '${TOKEN}'\`\`\``, { files });
    const isOnDisk = (text) => bytesUnder(service.home).includes(text.toLowerCase());
    expect([isOnDisk(TOKEN), isOnDisk('[REDACTED:GitHub token]')]).toEqual([false, true]);

    const summary = await postSummary(slack, summons);
    for (const button of ['accept', 'other', 'reject'])
      expect(await slack.press(summary, { button })).toMatchObject({ acknowledged: true });
    const [message, ...presses] = await service.items();
    const finding = {
      channel: slack.channel,
      threadTs: summons.ts,
      messageTs: summary.ts,
      findingId: 'f1',
      user: slack.person,
    };
    expect(message.snippets[0].patch.files[0].secrets).toMatchObject([{ kind: 'GitHub token' }]);
    expect(presses).toMatchObject([
      { ...finding, action: 'accept' },
      { ...finding, action: 'reject' },
    ]);

    const dialog = await openDialog(slack, presses[1]);
    expect(JSON.parse((await slack.submit(dialog, '  ')).body)).toMatchObject({ response_action: 'errors' });
    await slack.submit(dialog, `We revoked\n${TOKEN} `);
    expect(slack.views).toEqual([]);
    expect(isOnDisk(TOKEN)).toBe(false);
    expect(await service.items()).toEqual([
      { kind: 'rejection', ...finding, reason: 'We revoked [REDACTED:GitHub token]' },
    ]);
    expect(isOnDisk('We revoked')).toBe(false);
    expect(JSON.stringify(logs.map(({ mock }) => mock.calls))).not.toContain(TOKEN);
  });
});

describe('the Events API', () => {
  beforeEach(() => start('http'));

  const CHALLENGE = JSON.stringify({ type: 'url_verification', challenge: 'é 🙂' }, null, 3);
  const post = (body, headers = slack.sign(body)) => service.post('slack', body, headers);
  const secondsFromNow = (seconds) => Math.round(Date.now() / 1000) + seconds;

  test('echoes a challenge that was signed in the last five minutes', async () => {
    for (const seconds of [0, -280, 280])
      expect(await post(CHALLENGE, slack.sign(CHALLENGE, secondsFromNow(seconds)))).toEqual({
        status: 200,
        challenge: 'é 🙂',
      });
  });

  test('refuses a request that is unsigned, altered or replayed', async () => {
    const good = slack.sign(CHALLENGE);
    const attempts = [
      {},
      slack.sign(`${CHALLENGE} `),
      { ...good, 'x-slack-signature': good['x-slack-signature'].replace('v0', 'v1') },
      { ...good, 'x-slack-signature': good['x-slack-signature'].slice(0, -2) },
      { ...good, 'x-slack-request-timestamp': String(secondsFromNow(-9)) },
      ...[secondsFromNow(-302), secondsFromNow(320), 'now', ''].map((time) => slack.sign(CHALLENGE, time)),
    ];
    for (const headers of attempts)
      expect(await post(CHALLENGE, headers)).toMatchObject({ status: 401, outcome: 'bad-signature' });
    expect(await (await fetch(`${service.url}/metrics`)).text()).toContain(
      `precedent_webhooks_total{host="slack",outcome="bad-signature"} ${attempts.length}`,
    );
  });

  test('refuses everything without a signing secret', async () => {
    await service.close();
    service = await startIntake(slack, 'http', { SLACK_SIGNING_SECRET: ' ' });
    expect(await post(CHALLENGE)).toMatchObject({ status: 401, outcome: 'no-secret' });
  });

  test('ignores bots, edits and other events, and refuses what is malformed or too large', async () => {
    const event = {
      type: 'app_mention',
      channel: 'C1',
      ts: '1.0',
      user: 'U1',
      text: `<@${slack.botUser}> hi`,
    };
    const ignored = [
      { bot_id: 'B1' },
      { user: undefined },
      { user: slack.botUser },
      { edited: { ts: '2.0' } },
      { type: 'message', subtype: 'message_changed' },
      { type: 'reaction_added' },
    ];
    for (const change of ignored)
      expect(await slack.sendEvent({ ...event, ...change })).toMatchObject({ status: 200 });
    for (const change of [{ ts: 1 }, { channel: undefined }])
      expect(await slack.sendEvent({ ...event, ...change })).toMatchObject({ status: 400 });
    for (const body of ['', 'null', '{"type":"block_actions"}'])
      expect(await post(body)).toMatchObject({ status: 400 });
    expect(await post(' '.repeat(6 * 2 ** 20))).toMatchObject({ status: 413 });
    await slack.sendEvent({ ...event, ts: '2.0', type: 'message', subtype: 'thread_broadcast' });

    expect(await service.items()).toMatchObject([{ ts: '2.0', mentionsBot: true }]);
  });

  test('answers 503 when the store hangs', async () => {
    jest.spyOn(service.ports.bus, 'publish').mockReturnValue(new Promise(() => {}));
    const body = JSON.stringify({
      type: 'event_callback',
      event: { type: 'app_mention', channel: 'C1', ts: '1.0', user: 'U1' },
    });
    expect(await post(body)).toMatchObject({ status: 503, outcome: 'not-stored' });
  });

  test('forgets an item after a week, and a silent thread after a month', async () => {
    const parent = await slack.mention(slack.channel, 'never dealt with');
    const purgeIn = async (days) => {
      await service.close();
      const now = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + days * DAY_MS);
      await (await startIntake(slack, 'http', { PRECEDENT_HOME: service.home })).close();
      now.mockRestore();
      service = await startIntake(slack, 'http', { PRECEDENT_HOME: service.home });
      await service.items();
    };

    await purgeIn(8);
    expect(bytesUnder(service.home)).not.toContain('never dealt with');
    await slack.say(parent, 'still followed');
    expect(await proses()).toEqual(['still followed']);
    await purgeIn(31);
    await slack.say(parent, 'too late');
    expect(await proses()).toEqual([]);
  });
});

describe('Socket Mode', () => {
  beforeEach(() => start('socket'));

  test.each([undefined, 'refresh_requested'])(
    'connects again after a drop (%s), and loses nothing',
    async (reason) => {
      const inFlight = slack.mention(slack.channel, 'in flight');
      if (reason) await inFlight;
      slack.dropSocket(reason);
      await Promise.all([inFlight, slack.mention(slack.channel, 'in the gap')]);
      await slack.connected();
      await slack.retry();

      expect(await proses()).toEqual(['in flight', 'in the gap']);
    },
  );

  test('outlasts a Slack that will not connect, and waits out its rate limit', async () => {
    for (const failure of [{ status: 500 }, { error: 'invalid_auth' }, { retryAfter: 1 }])
      slack.failNext('apps.connections.open', failure);
    slack.dropSocket();
    await slack.connected();
    await slack.mention(slack.channel, 'back');

    expect(await proses()).toEqual(['back']);
    expect(slack.calls).toHaveLength(5);
    expect(slack.calls[4].at - slack.calls[3].at).toBeGreaterThanOrEqual(1000);
  });

  test('does not hold up a stop while it cannot connect', async () => {
    slack.failNext('apps.connections.open', { retryAfter: 3600 });
    slack.dropSocket();
    await eventually(() => expect(slack.calls).toHaveLength(2));
    await expect(service.close()).resolves.toBeUndefined();
  });
});

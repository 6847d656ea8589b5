import { once } from 'node:events';
import { request } from 'node:http';
import { Readable } from 'node:stream';
import { jest } from '@jest/globals';
import { log } from '@precedent/telemetry';
import { bytesUnder } from '@precedent/testing';
import { MAX_BODY_BYTES } from '../src/webhooks/body.js';
import { headersFor, hmac, opened, PRIVATE_TEXT, startIngest } from './harness.js';

const BODY = JSON.stringify(opened());
const FORM = new URLSearchParams({ payload: BODY }).toString();
const AS_FORM = { 'content-type': 'application/x-www-form-urlencoded' };
const pullOn = (host) => ({ host, owner: 'team', name: 'app', number: 7 });

let service;
beforeEach(async () => {
  service = await startIngest();
});
afterEach(() => (jest.restoreAllMocks(), service.close()));

describe.each(['github', 'bitbucket', 'gitea'])('a webhook from %s', (host) => {
  test('is verified as the bytes that were sent, and published', async () => {
    const body = `\ufeff${JSON.stringify({ ...opened(), note: 'é 🙂' }, null, 3)}\r\n`;

    expect(await service.deliver(host, body)).toEqual({ status: 202, outcome: 'accepted' });
    expect(await service.published()).toEqual([pullOn(host)]);
  });

  test('is refused unless its own secret signed this very body', async () => {
    const good = headersFor(host, BODY);
    const name = Object.keys(good).find((header) => header.includes('signature'));
    const { [name]: signature, ...unsigned } = good;
    const wrong = ['', 'sha256=', signature.slice(0, -2), `${signature}00`, `${signature.slice(0, -1)}g`];
    const attempts = [
      unsigned,
      ...wrong.map((value) => ({ ...unsigned, [name]: value })),
      headersFor(host, BODY, { secret: host === 'gitea' ? 'for github' : 'for gitea' }),
      headersFor(host, `${BODY} `),
    ];

    for (const headers of attempts) expect((await service.post(host, BODY, headers)).status).toBe(401);
    expect(await service.published()).toEqual([]);
  });

  test('is refused when the host has no secret', async () => {
    await service.close();
    service = await startIngest({ [`${host.toUpperCase()}_WEBHOOK_SECRET`]: ' ' });

    for (const secret of ['', ' ', 'undefined']) {
      expect(await service.deliver(host, BODY, { secret })).toMatchObject({
        status: 401,
        outcome: 'no-secret',
      });
    }
    expect(await service.published()).toEqual([]);
  });

  test('that is malformed gets 400, and one that cannot matter gets 200', async () => {
    const inRepository = (name) => ({ ...opened(), repository: { full_name: name } });
    const names = ['team', 'team/..', 'a/b/c', 'team/app?x'];
    for (const payload of [
      '',
      '{"action":',
      'null',
      '[]',
      opened(0),
      opened('7'),
      ...names.map(inRepository),
    ]) {
      expect(await service.deliver(host, payload)).toMatchObject({ status: 400, outcome: 'malformed' });
    }

    expect(await service.deliver(host, {}, { event: 'ping' })).toEqual({ status: 200, outcome: 'ignored' });
    expect(await service.published()).toEqual([]);
  });

  test('is stored once, even when it comes twice at once or again after three days', async () => {
    const deliver = () => service.deliver(host, BODY, { id: 'one' });
    const together = await Promise.all([deliver(), deliver()]);
    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 73 * 3_600_000);
    const later = await deliver();
    clock.mockRestore();

    expect(together.map(({ status }) => status)).toEqual([202, 202]);
    expect(later).toEqual({ status: 202, outcome: 'duplicate' });
    expect(await service.published()).toHaveLength(1);
  });

  test('with no delivery id is stored every time', async () => {
    await service.deliver(host, BODY, { id: '' });
    await service.deliver(host, BODY, { id: '' });

    expect(await service.published()).toHaveLength(2);
  });
});

test.each([
  ['a form from GitHub', 'github', FORM, { ...headersFor('github', FORM), ...AS_FORM }],
  ['a form from Gitea, signed over its JSON', 'gitea', FORM, { ...headersFor('gitea', BODY), ...AS_FORM }],
  ['JSON that is labelled as a form', 'github', BODY, { ...headersFor('github', BODY), ...AS_FORM }],
  [
    "Forgejo's own headers",
    'gitea',
    BODY,
    { 'x-forgejo-signature': hmac('for gitea', BODY), 'x-forgejo-event': 'pull_request' },
  ],
])('takes %s', async (_, host, body, headers) => {
  expect((await service.post(host, body, headers)).status).toBe(202);
  expect(await service.published()).toEqual([pullOn(host)]);
});

test("agrees with Bitbucket's published signature", async () => {
  await service.close();
  service = await startIngest({ BITBUCKET_WEBHOOK_SECRET: "It's a Secret to Everybody" });
  const signature = 'sha256=a4771c39fbe90f317c7824e83ddef3caae9cb3d976c214ace1f2937e133263c9';

  expect(await service.post('bitbucket', 'Hello World!', { 'x-hub-signature': signature })).toMatchObject({
    message: 'The body is not JSON.',
  });
});

describe('a body', () => {
  const tooLarge = { status: 413, message: expect.stringContaining('5 MiB') };

  test('may fill the limit, and is refused one byte past it, with or without a stated length', async () => {
    const over = BODY.padEnd(MAX_BODY_BYTES + 1);

    expect((await service.deliver('github', BODY.padEnd(MAX_BODY_BYTES))).status).toBe(202);
    expect(await service.deliver('github', over.repeat(5))).toMatchObject(tooLarge);
    const streamed = Readable.from([Buffer.from(over)]);
    expect(await service.post('github', streamed, headersFor('github', over))).toMatchObject(tooLarge);
  });

  test('that is announced as too large is refused before it is sent', async () => {
    const headers = { 'content-length': MAX_BODY_BYTES + 1 };
    const sending = request(`${service.url}/webhooks/github`, { method: 'POST', headers });
    sending.flushHeaders();
    const [response] = await once(sending, 'response');
    sending.destroy();

    expect(response.statusCode).toBe(413);
  });
});

test('no text of a payload is stored, logged or answered', async () => {
  const spies = ['debug', 'info', 'warn', 'error'].map((level) => jest.spyOn(log, level));
  const answers = [
    await service.deliver('github', BODY),
    await service.deliver('github', `${PRIVATE_TEXT} {`),
    await service.deliver('github', opened(PRIVATE_TEXT)),
    await service.deliver('github', BODY, { secret: 'wrong' }),
  ];
  const logged = JSON.stringify(spies.map(({ mock }) => mock.calls));

  expect(logged).toContain('bad-signature');
  expect(bytesUnder(service.home).includes('"team"')).toBe(true);
  expect(logged + JSON.stringify(answers) + bytesUnder(service.home)).not.toContain('private');
});

test('deliveries are counted by host and outcome, and a made-up host is not', async () => {
  await service.deliver('gitea', BODY);
  await service.deliver('gitea', BODY);
  await service.deliver('github', BODY, { secret: 'wrong' });

  expect((await service.post('constructor', BODY)).status).toBe(404);
  expect(
    (await (await fetch(`${service.url}/metrics`)).text()).match(/^precedent_webhooks_total.* [^0]$/gm),
  ).toEqual([
    'precedent_webhooks_total{host="github",outcome="bad-signature"} 1',
    'precedent_webhooks_total{host="gitea",outcome="accepted"} 2',
  ]);
});

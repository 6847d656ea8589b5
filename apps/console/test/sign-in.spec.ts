import { jest } from '@jest/globals';
import { bytesUnder, tempDir } from '@precedent/testing';
import { Sessions } from '../src/access/sessions.store.js';
import { SignInLinks } from '../src/index.js';
import { ADMIN_TOKEN, Browser, send, startConsole } from './harness.js';

const HOUR = 3_600_000;
const VIEWER = { name: 'ci', role: 'viewer', scopes: ['Git.example.com/Team/*'] };
const later = (ms) => jest.spyOn(Date, 'now').mockReturnValue(new Date().getTime() + ms);
afterEach(() => jest.restoreAllMocks());

test('a session needs its CSRF token and our origin to change anything, and ends at sign-out', async () => {
  const server = await startConsole();
  const [browser, form, tokens] = [new Browser(), `${server.url}/auth/token`, `${server.url}/api/tokens`];
  const elsewhere = { origin: 'http://elsewhere.example' };
  const right = { token: ADMIN_TOKEN };
  expect((await browser.send(form, 'POST', { token: 'wrong' })).status).toBe(401);
  expect((await browser.send(form, 'POST', right, elsewhere)).status).toBe(403);
  expect((await browser.send(form, 'POST', right, { 'content-type': 'text/plain' })).status).toBe(400);
  expect((await browser.send(form, 'POST', { token: 'x'.repeat(5000) })).status).toBe(413);
  expect(await browser.session(server)).toBe(401);

  expect((await browser.send(form, 'POST', right)).headers.get('set-cookie')).toMatch(
    /^precedent_session=[\w-]{43}; Max-Age=43200; Path=\/; Expires=[^;]+; HttpOnly; SameSite=Strict$/,
  );
  const { csrfToken, ...session } = await browser.session(server);
  expect(session).toMatchObject({ name: 'admin', role: 'operator', scopes: null, isSample: false });
  const own = { 'x-csrf-token': csrfToken, origin: server.url };
  const others = (await (await new Browser().signIn(server)).session(server)).csrfToken;
  const attempts = [
    {},
    { ...own, 'x-csrf-token': others },
    { ...own, ...elsewhere },
    { ...own, origin: 'null' },
    own,
  ];
  const answers = await Promise.all(attempts.map((headers) => browser.send(tokens, 'POST', VIEWER, headers)));
  expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403, 200]);

  const copy = Object.assign(new Browser(), { cookies: new Map(browser.cookies) });
  await browser.send(`${server.url}/api/session`, 'DELETE', undefined, own);
  expect([browser.cookies.size, await copy.session(server)]).toEqual([0, 401]);
});

test('sessions outlast a restart, but not their time, their token or a new admin token', async () => {
  const env = { PRECEDENT_HOME: tempDir() };
  let server = await startConsole(env);
  const issue = async (days) => (await server.call('POST', '/api/tokens', { ...VIEWER, days })).json();
  const [kept, revoked] = [await issue(1), await issue(90)];
  const [admin, idle, viewer, ousted] = await Promise.all(
    [ADMIN_TOKEN, ADMIN_TOKEN, kept.token, revoked.token].map((token) => new Browser().signIn(server, token)),
  );
  await server.call('DELETE', `/api/tokens/${revoked.id}`);
  const { token, ...listed } = kept;
  expect(await (await server.call('GET', '/api/tokens')).json()).toEqual({ tokens: [listed] });
  await server.stop();
  const stored = bytesUnder(env.PRECEDENT_HOME);
  for (const secret of [ADMIN_TOKEN, token, ...admin.cookies.values()])
    expect(stored).not.toContain(secret.toLowerCase());

  server = await startConsole(env);
  expect(await admin.session(server)).toMatchObject({ role: 'operator' });
  expect(await ousted.session(server)).toBe(401);
  later(13 * HOUR);
  expect(await idle.session(server)).toBe(401);
  expect((await server.call('GET', '/api/session', undefined, token)).status).toBe(200);
  later(25 * HOUR);
  expect((await server.call('GET', '/api/session', undefined, token)).status).toBe(401);
  jest.restoreAllMocks();
  await server.stop();

  server = await startConsole({ ...env, PRECEDENT_ADMIN_TOKEN: 'another' });
  expect(await admin.session(server)).toBe(401);
  expect(await viewer.session(server)).toMatchObject({ name: 'ci', scopes: ['git.example.com/team/'] });
  later(13 * HOUR);
  await new Sessions(server.records, server.settings, undefined).deleteExpired();
  jest.restoreAllMocks();
  expect(await viewer.session(server)).toBe(401);
});

test('with no admin token, a link signs one browser in, once, for ten minutes', async () => {
  const server = await startConsole({ PRECEDENT_ADMIN_TOKEN: '' });
  const links = new SignInLinks(server.records);
  const [link, stale] = [await links.create(server.url, '/reviews/r1'), await links.create(server.url)];
  expect((await send(link, 'HEAD')).status).toBe(503);
  expect((await send(link, 'GET', undefined, { 'sec-purpose': 'prefetch;prerender' })).status).toBe(503);
  for (const guess of ['undefined', new URL(link).searchParams.get('code')])
    expect((await server.call('GET', '/api/session', undefined, guess)).status).toBe(401);
  expect((await send(`${server.url}/auth/token`, 'POST', { token: '' })).status).toBe(401);

  const browsers = [new Browser(), new Browser(), new Browser()];
  const places = await Promise.all(browsers.map((browser) => browser.goesTo(link)));
  expect(places.toSorted()).toEqual(['/reviews/r1', '/sign-in?error=link', '/sign-in?error=link']);
  const first = browsers[places.indexOf('/reviews/r1')];
  expect([(await first.session(server)).role, await first.goesTo(link)]).toEqual(['operator', '/reviews/r1']);
  later(11 * 60_000);
  expect(await new Browser().goesTo(stale)).toBe('/sign-in?error=link');
});

test('ten wrong guesses lock an address out of the admin token, and of nothing else', async () => {
  const server = await startConsole({ PRECEDENT_TRUSTED_PROXIES: '1' });
  const { token } = await (await server.call('POST', '/api/tokens', VIEWER)).json();
  const browser = await new Browser().signIn(server);
  const ask = (bearer, headers = {}) =>
    send(`${server.url}/api/session`, 'GET', undefined, { authorization: `Bearer ${bearer}`, ...headers });
  const statuses = async (tokens) =>
    (await Promise.all(tokens.map((one) => ask(one)))).map(({ status }) => status);

  expect(new Set(await statuses(Array(15).fill('stale')))).toEqual(new Set([401]));
  const guesses = await statuses(Array.from({ length: 15 }, (_, n) => `guess-${n}`));
  expect(guesses.filter((status) => status === 401)).toHaveLength(9);
  const locked = await ask(ADMIN_TOKEN);
  expect([locked.status, Number(locked.headers.get('retry-after')) > 0]).toEqual([429, true]);
  expect((await send(`${server.url}/auth/token`, 'POST', { token: ADMIN_TOKEN })).status).toBe(429);
  expect([(await ask(token)).status, (await browser.session(server)).name]).toEqual([200, 'admin']);
  expect((await ask(ADMIN_TOKEN, { 'x-forwarded-for': '192.0.2.7' })).status).toBe(200);
  later(6 * 60_000);
  expect((await ask(ADMIN_TOKEN)).status).toBe(200);
});

test('under https the cookie is secure and bound to its host', async () => {
  const origin = 'https://precedent.example.com';
  const server = await startConsole({ PRECEDENT_CONSOLE_URL: `${origin}/` });
  const signIn = (headers) => send(`${server.url}/auth/token`, 'POST', { token: ADMIN_TOKEN }, headers);
  const { headers } = await signIn({ origin });

  expect(headers.get('set-cookie')).toMatch(
    /^__Host-precedent_session=.*; HttpOnly; Secure; SameSite=Strict$/,
  );
  expect(headers.get('strict-transport-security')).toBe('max-age=31536000');
  expect((await signIn({ origin: server.url })).status).toBe(403);
});

test('one browser stays signed in to a server and to two demos on the same machine', async () => {
  const servers = await Promise.all([false, true, true].map((isSample) => startConsole({}, { isSample })));
  const browser = new Browser();
  for (const server of servers) await browser.signIn(server);

  for (const server of servers) expect(await browser.session(server)).toMatchObject({ name: 'admin' });
});

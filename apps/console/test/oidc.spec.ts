import { generateKeyPairSync } from 'node:crypto';
import { createServer } from 'node:http';
import { listenOnLoopback, tempDir } from '@precedent/testing';
import Provider from 'oidc-provider';
import { Browser, startConsole } from './harness.js';

const PEOPLE = {
  'by-group': { groups: ['Back End', 'everyone'] },
  'by-address': { email: 'Dev@Example.com', email_verified: true },
  'by-subject': {},
  unverified: { email: 'dev@example.com', email_verified: false },
  stranger: { email: 'dev@example.com.example.org', email_verified: true, groups: ['everyone'] },
};
const ACCESS = `operator sub:by-subject in *
  reviewer group:Back End in git.example.com/team/*; viewer email:*@example.com, group:Back End in docs`;

let port, env, provider, isDown, person;
const asked = [];
const providerServer = createServer(async (request, response) => {
  if (isDown) return response.writeHead(503).end();
  if (!request.url.startsWith('/interaction')) return provider.callback()(request, response);
  // The person signs in and consents.
  const { params } = await provider.interactionDetails(request, response);
  asked.push(params);
  const grant = new provider.Grant({ accountId: person, clientId: 'precedent' });
  grant.addOIDCScope(params.scope);
  const result = person
    ? { login: { accountId: person }, consent: { grantId: await grant.save() } }
    : { error: 'access_denied' };
  return provider.interactionFinished(request, response, result);
});

beforeAll(async () => {
  const issuer = `http://127.0.0.1:${await listenOnLoopback(providerServer)}`;
  // The provider must know our address before we listen there.
  const placeholder = createServer();
  port = await listenOnLoopback(placeholder);
  placeholder.close();
  const origin = `http://127.0.0.1:${port}`;
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
  provider = new Provider(issuer, {
    clients: [
      { client_id: 'precedent', client_secret: 'its secret', redirect_uris: [`${origin}/auth/callback`] },
    ],
    claims: { openid: ['sub'], email: ['email', 'email_verified'], groups: ['groups'] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...PEOPLE[sub] }) }),
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    jwks: { keys: [{ ...key }] },
    cookies: { keys: ['a key for tests'] },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
  });
  env = {
    PRECEDENT_CONSOLE_URL: origin,
    PRECEDENT_OIDC_ISSUER: issuer,
    PRECEDENT_OIDC_CLIENT_ID: 'precedent',
    PRECEDENT_OIDC_CLIENT_SECRET: 'its secret',
    PRECEDENT_OIDC_SCOPES: 'email groups',
    PRECEDENT_ACCESS: ACCESS,
  };
});
afterAll(() => providerServer.close().closeAllConnections());

/** Follows the redirects up to the one that leads back to us. */
async function visitProvider(server, who, change = (url) => url) {
  person = who;
  const browser = new Browser();
  let url = change(await browser.goesTo(`${server.url}/auth/oidc?next=/memory%3Fscope%3Ddocs`));
  while (!url.includes('/auth/callback?')) url = new URL(await browser.goesTo(url), url).href;
  return { browser, callback: url };
}

async function signIn(server, who, change = undefined) {
  const { browser, callback } = await visitProvider(server, who, change);
  return { browser, place: await browser.goesTo(callback) };
}

test('people get the roles that the setting grants, nobody else gets any, and a changed grant ends a session', async () => {
  const home = { PRECEDENT_HOME: tempDir() };
  let server = await startConsole({ ...env, ...home }, { port });
  const [sessions, browsers] = [{}, {}];
  for (const who of Object.keys(PEOPLE)) {
    const { browser, place } = await signIn(server, who);
    [sessions[who], browsers[who]] = [[place, await browser.session(server)], browser];
  }

  const back = '/memory?scope=docs';
  expect(sessions).toMatchObject({
    'by-group': [back, { name: 'by-group', role: 'reviewer', scopes: ['git.example.com/team/', 'docs'] }],
    'by-address': [back, { name: 'dev@example.com', role: 'viewer', scopes: ['docs'] }],
    'by-subject': [back, { role: 'operator', scopes: null }],
    unverified: ['/sign-in?error=denied', 401],
    stranger: ['/sign-in?error=denied', 401],
  });
  expect(asked[0]).toMatchObject({ response_type: 'code', code_challenge_method: 'S256' });
  const mixed = browsers['by-group'];
  const lesson = (scope) => [`${server.url}/api/memories`, 'POST', { scope, text: 'Use cents.' }];
  const csrf = { 'x-csrf-token': sessions['by-group'][1].csrfToken };
  expect((await mixed.send(...lesson('docs'), csrf)).status).toBe(403);
  expect((await mixed.send(...lesson('other'), csrf)).status).toBe(404);

  await server.stop();
  server = await startConsole(
    { ...env, ...home, PRECEDENT_ACCESS: ACCESS.replace('reviewer', 'viewer') },
    { port },
  );
  expect(await mixed.session(server)).toBe(401);
  expect(await browsers['by-address'].session(server)).toMatchObject({ role: 'viewer' });
});

test('an answer counts only once, in the browser that asked, with its state, nonce and verifier', async () => {
  const server = await startConsole(env, { port });
  const FAILED = '/sign-in?error=oidc';
  isDown = true;
  expect(await new Browser().goesTo(`${server.url}/auth/oidc`)).toBe(FAILED);
  isDown = false;

  for (const field of ['state', 'nonce', 'code_challenge']) {
    const other = (url) => url.replace(new RegExp(`(?<=[?&]${field}=)[^&]+`), 'A'.repeat(43));
    const { browser, place } = await signIn(server, 'by-subject', other);
    expect([field, place, await browser.session(server)]).toEqual([field, FAILED, 401]);
  }
  expect((await signIn(server, undefined)).place).toBe(FAILED);

  const { browser, callback } = await visitProvider(server, 'by-subject');
  const copy = Object.assign(new Browser(), { cookies: new Map(browser.cookies) });
  expect(await new Browser().goesTo(callback)).toBe(FAILED);
  expect(await browser.goesTo(callback)).toBe('/memory?scope=docs');
  expect(await copy.goesTo(callback)).toBe(FAILED);
});

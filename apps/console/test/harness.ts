import { Settings } from '@precedent/config';
import {
  FindHostedScopes,
  GetModel,
  GetReview,
  ListRepositories,
  PrecedentError,
} from '@precedent/contracts';
import { startServer } from '@precedent/service';
import { tempDir } from '@precedent/testing';
import { webConsole } from '../src/index.js';

export const ADMIN_TOKEN = 'a-long-admin-token-for-tests';
const running = new Set();
afterEach(() => Promise.all([...running].map((server) => server.stop())));

/** The console alone, with the least of the other services that it needs. */
export async function startConsole(env = {}, { port = 0, siteDir = tempDir(), isSample = false } = {}) {
  const settings = new Settings({ PRECEDENT_HOME: tempDir(), PRECEDENT_ADMIN_TOKEN: ADMIN_TOKEN, ...env });
  const { ports, http, close } = await startServer([webConsole({ siteDir, isSample })], settings, { port });
  const model = await ports.bus.respond('reasoning', GetModel, async () => ({ model: null }));
  const gateway = await ports.bus.respond('gateway', FindHostedScopes, async () => ({
    hosts: [],
    scopes: [],
  }));
  const workflow = await ports.bus.respond('workflow', ListRepositories, async () => ({ repositories: [] }));
  await ports.bus.respond('reasoning', GetReview, async () => {
    throw new PrecedentError('not-found', 'It has not ended.');
  });
  const server = {
    ...ports,
    url: http.url,
    stopReasoning: () => model.close(),
    others: { gateway, workflow },
    stop: () => running.delete(server) && close(),
    /** As a program would. */
    call: (method, path, body = undefined, token = ADMIN_TOKEN) =>
      send(http.url + path, method, body, { authorization: `Bearer ${token}` }),
  };
  running.add(server);
  return server;
}

export function send(url, method = 'GET', body = undefined, headers = {}) {
  return fetch(url, {
    method,
    redirect: 'manual',
    // A server may be started again on its port, so no connection is kept.
    headers: { connection: 'close', ...(body && { 'content-type': 'application/json' }), ...headers },
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  });
}

/** Keeps cookies as a browser does on one host, whatever the port. */
export class Browser {
  cookies = new Map();

  async send(url, method = 'GET', body = undefined, headers = {}) {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const response = await send(url, method, body, { cookie, ...headers });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return response;
  }

  async goesTo(url) {
    return (await this.send(url)).headers.get('location');
  }

  async signIn({ url }, token = ADMIN_TOKEN) {
    await this.send(`${url}/auth/token`, 'POST', { token });
    return this;
  }

  /** The session, or the status that refused it. */
  async session({ url }) {
    const response = await this.send(`${url}/api/session`);
    return response.ok ? response.json() : response.status;
  }
}

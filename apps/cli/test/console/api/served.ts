import { requestOf, ROUTES } from '@precedent/api';
import { Settings } from '@precedent/config';
import { webConsole } from '@precedent/console';
import { startServer } from '@precedent/service';
import { startFakeGitHub, tempDir } from '@precedent/testing';
import { LOCAL_SERVICES } from '../../../src/local-services.js';
import { BASE, pedant } from '../../pulls/team.js';
import { Workbench } from '../../workbench.js';

export const ADMIN_TOKEN = 'a-long-admin-token-for-tests';

/** A workbench, and a server with a data folder of its own, a model, and a repository on a fake host. */
export class Served extends Workbench {
  host;
  repository;
  server;
  serverEnv;
  /** The body of every answer. */
  said = [];

  constructor(files = {}) {
    super(files);
    beforeEach(async () => {
      this.host = await startFakeGitHub();
      this.repository = await this.host.repository(BASE);
      this.model.script = pedant();
      this.serverEnv = {
        ...this.env,
        ...this.host.env,
        PRECEDENT_HOME: tempDir(),
        PRECEDENT_DEPTH: 'fast',
        PRECEDENT_SWEEP_SECONDS: '0',
        PRECEDENT_ADMIN_TOKEN: ADMIN_TOKEN,
      };
      await this.start();
    });
    afterEach(async () => {
      await this.server.close();
      await this.host.close();
    });
  }

  async start(port = 0) {
    this.server = await startServer([...LOCAL_SERVICES, webConsole()], new Settings(this.serverEnv), {
      port,
    });
  }

  async send(key, input, token = ADMIN_TOKEN) {
    const { method, url, body } = requestOf(key, input);
    const headers = {
      'content-type': 'application/json',
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const response = await fetch(this.server.http.url + url, { method, body, headers });
    const text = await response.text();
    this.said.push(text);
    return { status: response.status, text };
  }

  /** An answer that must succeed and fit the table. A stream gives all its events. */
  async call(key, input = {}, token = ADMIN_TOKEN) {
    const { status, text } = await this.send(key, input, token);
    const { output, isStream, status: expected = 200 } = ROUTES[key];
    if (status !== expected) throw new Error(`${key}: ${status} ${text}`);
    const parse = (json) => output.parse(JSON.parse(json));
    return isStream ? [...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => parse(data)) : parse(text);
  }

  async token(role, ...scopes) {
    return (await this.call('POST /tokens', { name: role, role, scopes })).token;
  }

  async reviewed(from, token = ADMIN_TOKEN) {
    const started = await this.call('POST /reviews', { from }, token);
    await this.call('GET /reviews/{id}/events', started, token);
    return this.call('GET /reviews/{id}', started, token);
  }

  async compared(from, token = ADMIN_TOKEN) {
    const { id, ...halves } = await this.call('POST /comparisons', { from }, token);
    for (const half of Object.values(halves))
      await this.call('GET /reviews/{id}/events', { id: half }, token);
    return this.call('GET /comparisons/{id}', { id }, token);
  }
}

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { basename, dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { PullRef } from '@precedent/contracts';
import type { Host, Pull } from '@precedent/hosts';
import { listenOnLoopback, serveGit, TestRepo } from '@precedent/testing';

export const SECRET = 'mirror-token-0123456789';
export const CREDENTIALS = Buffer.from(`bot:${SECRET}`).toString('base64');

/** git's own HTTP server behind a check of the token, and as much of a host as mirrors use. */
export class GitServer {
  url = '';
  readonly requests: IncomingMessage[] = [];
  /** Under git's first protocol, only the tip of a ref can be fetched by its id. */
  servesById = true;
  /** Answers in the server's place when it gives true. */
  intercept?: (
    request: IncomingMessage,
    response: ServerResponse,
    body: string,
  ) => boolean | Promise<boolean>;
  pull?: Pull;
  private readonly repositories = new Map<string, TestRepo>();
  private readonly server = createServer((request, response) => void this.answer(request, response));

  async start() {
    this.url = `http://127.0.0.1:${await listenOnLoopback(this.server)}`;
    return this;
  }

  async stop() {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  serve(repo: TestRepo): PullRef {
    this.repositories.set(basename(repo.dir), repo);
    return { host: 'gitea', owner: 'team', name: basename(repo.dir), number: 1 };
  }

  host(url = this.url): Host {
    return {
      webUrl: url,
      remote: async ({ name }) => ({ url: `${url}/${name}`, authorization: `Basic ${CREDENTIALS}` }),
      pull: async () => this.pull,
    } as Host;
  }

  private async answer(message: IncomingMessage, response: ServerResponse) {
    this.requests.push(message);
    const body = await buffer(message);
    if (await this.intercept?.(message, response, body.toString())) return;
    if (message.headers.authorization !== `Basic ${CREDENTIALS}`) return void response.writeHead(401).end();
    const url = new URL(message.url, this.url);
    const repo = this.repositories.get(url.pathname.split('/')[1]);
    if (!repo) return void response.writeHead(404).end();
    if (!this.servesById) delete message.headers['git-protocol'];
    await serveGit(dirname(repo.dir), { message, url, body }, response);
  }
}

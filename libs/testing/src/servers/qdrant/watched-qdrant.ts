import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { listenOnLoopback, LOOPBACK } from '../loopback.js';
import type { Call, SpecCheck } from './openapi.js';
import { brokenRules } from './rules.js';

export interface Reply {
  readonly status: number;
  readonly body: unknown;
}

/** A proxy on loopback that checks and notes every call on its way to a Qdrant server. */
export class WatchedQdrant {
  url = '';
  readonly calls: Call[] = [];
  readonly faults: string[] = [];
  /** The collections that were created through it. */
  readonly collections = new Set<string>();
  /** Set it to answer some calls in the server's place. */
  interfere: ((call: Call) => Reply | undefined) | undefined;

  private readonly server = createServer((request, response) => {
    void this.pass(request)
      .catch((error: unknown) => ({ status: 502, body: { status: { error: String(error) } } }))
      .then(({ status, body }) => {
        response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
      });
  });

  constructor(
    private readonly target: string,
    private readonly apiKey: string | undefined,
    private readonly checkSpec: SpecCheck | undefined,
  ) {}

  async start(): Promise<void> {
    this.url = `http://${LOOPBACK}:${await listenOnLoopback(this.server)}`;
  }

  /** Deletes only what was created through this proxy, since the server may be somebody's own. */
  async deleteCollections(): Promise<void> {
    for (const name of this.collections) await this.send('DELETE', `/collections/${name}`);
    this.collections.clear();
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private async pass(request: IncomingMessage): Promise<Reply> {
    const { method = 'GET', url: path = '/' } = request;
    const sent = await text(request);
    const call: Call = { method, url: new URL(path, this.url), body: sent ? JSON.parse(sent) : undefined };
    this.calls.push(call);
    const faked = this.interfere?.(call);
    const reply = faked ?? (await this.send(method, path, sent));

    const created = method === 'PUT' && /^\/collections\/([^/]+)$/.exec(call.url.pathname)?.[1];
    if (created && !faked && reply.status === 200) this.collections.add(created);
    const holdsPoints = !faked && reply.status === 200 && path.includes('/points');
    const faults = [
      ...brokenRules(call),
      ...(this.checkSpec?.(call, holdsPoints ? reply.body : undefined) ?? []),
    ];
    this.faults.push(...faults.map((fault) => `${method} ${path}: ${fault}`));
    return reply;
  }

  private async send(method: string, path: string, body = ''): Promise<Reply> {
    const response = await fetch(this.target.replace(/\/$/, '') + path, {
      method,
      headers: { 'content-type': 'application/json', ...(this.apiKey && { 'api-key': this.apiKey }) },
      ...(body && { body }),
    });
    return { status: response.status, body: await response.json() };
  }
}

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listenOnLoopback, LOOPBACK } from '../../servers/loopback.js';
import { tempDir } from '../../temp-dir.js';
import type { Files } from '../../test-repo.js';
import type { HostWorld } from '../host-world.js';
import type { ApiAnswer, Dialect, Webhook } from './dialect.js';
import type { Happening } from './fake-pull.js';
import { type Site, FakeRepository } from './fake-repository.js';
import { basicCredentials, serveGit } from './git-http.js';
import { Quota } from './quota.js';

const WEBHOOK_DEADLINE_MS = 10_000;

export interface SeenRequest {
  readonly method: string;
  /** With the API's root, and without a query. */
  readonly path: string;
}

/** Text or a pattern is looked for in "METHOD /path". */
export type RequestMatch = string | RegExp | ((request: SeenRequest) => boolean);

export interface Failure extends ApiAnswer {
  /** The host does what was asked, and only its answer is lost. */
  readonly afterActing?: boolean;
}

export interface Delivery extends Webhook {
  /** Undefined if nothing answered. */
  readonly status: number | undefined;
}

/** A code host on loopback: real git, a strict API, and signed webhooks. */
export class FakeHost<D extends Dialect = Dialect> implements HostWorld, Site {
  readonly gitRoot = tempDir();
  readonly quota = new Quota();
  readonly repositories: FakeRepository[] = [];
  /** To the API. */
  readonly requests: SeenRequest[] = [];
  readonly gitRequests: SeenRequest[] = [];
  readonly deliveries: Delivery[] = [];
  /** What `close` fails on. A test that means to cause one takes it out. */
  readonly faults: string[] = [];
  readonly dialect: D;
  /** Asked about every request that `failNext` has not claimed. */
  failWhen: ((request: SeenRequest) => Failure | undefined) | undefined;
  /** Takes every repository's webhooks in place of their delivery, to send them as it likes. */
  courier: ((webhook: Webhook, happening: Happening) => void) | undefined;

  private readonly failures: { match: RequestMatch; failure: Failure }[] = [];
  private delivered = Promise.resolve();
  private time = 0;
  private id = 1000;

  private constructor(
    readonly url: string,
    private readonly server: ReturnType<typeof createServer>,
    dialectOf: (site: Site) => D,
  ) {
    this.dialect = dialectOf(this);
    server.on('request', (request, response) => {
      this.serve(request, response).catch((error: unknown) => {
        // A client that was killed half-way through its request did nothing wrong.
        if (request.complete) this.fault(`${request.method ?? ''} ${request.url ?? ''}: ${String(error)}`);
        if (!response.headersSent) send(response, { status: 400, body: { message: 'See the faults' } });
      });
    });
  }

  static async start<D extends Dialect>(dialectOf: (site: Site) => D): Promise<FakeHost<D>> {
    // Tests block the event loop while git runs, which must not make an idle connection drop under a write.
    const server = createServer({ keepAliveTimeout: 600_000 });
    return new FakeHost(`http://${LOOPBACK}:${await listenOnLoopback(server)}`, server, dialectOf);
  }

  get env(): Readonly<Record<string, string>> {
    return this.dialect.env;
  }

  repository(files: Files): Promise<FakeRepository> {
    const repository = new FakeRepository(this, this.dialect, files);
    this.repositories.push(repository);
    return Promise.resolve(repository);
  }

  /** Fails one request, to the API or to git. Reads are tried three times, so it takes three to fail one. */
  failNext(match: RequestMatch, failure: Failure): void {
    this.failures.push({ match, failure });
  }

  setQuota(remaining: number, limit: number, resetInMs: number): void {
    this.quota.set(remaining, limit, resetInMs);
  }

  async close(): Promise<void> {
    await this.delivered;
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
    if (this.faults.length > 0) throw new Error(`The fake host was misused:\n${this.faults.join('\n')}`);
  }

  now(): string {
    this.time = Math.max(Date.now(), this.time + 1);
    return new Date(this.time).toISOString();
  }

  nextId(): number {
    return ++this.id;
  }

  fault(what: string): void {
    this.faults.push(what);
  }

  announce(happening: Happening): Promise<void> {
    this.courier?.(this.dialect.webhook(happening), happening);
    const url = happening.pull.repository.webhookUrl;
    if (!url) return Promise.resolve();
    const webhook = this.dialect.webhook(happening);
    this.delivered = this.delivered.then(async () => {
      this.deliveries.push({ ...webhook, status: await deliver(url, webhook) });
    });
    return this.delivered;
  }

  private async serve(message: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', headers } = message;
    const url = new URL(message.url ?? '/', this.url);
    const body = await buffer(message);
    const isGit = /^\/[^/]+\/[^/]+\.git\//.test(url.pathname);
    const seen = { method, path: url.pathname };
    (isGit ? this.gitRequests : this.requests).push(seen);

    const failure = this.takeFailure(seen) ?? this.failWhen?.(seen);
    if (failure && !failure.afterActing) {
      send(response, failure);
    } else if (isGit) {
      const refusal = failure ?? this.gitRefusal(url, headers.authorization);
      if (refusal) send(response, refusal);
      else await serveGit(this.gitRoot, { message, url, body }, response);
    } else {
      const { apiRoot } = this.dialect;
      if (!url.pathname.startsWith(`${apiRoot}/`)) throw new Error('it is neither git nor the API');
      const json: unknown = body.length > 0 ? JSON.parse(body.toString()) : undefined;
      const path = url.pathname.slice(apiRoot.length);
      const answer = await this.dialect.answer({ method, path, url, headers, body: json });
      send(response, failure ?? answer);
    }
  }

  private gitRefusal(url: URL, authorization: string | undefined): ApiAnswer | undefined {
    if (!this.dialect.mayFetch(...basicCredentials(authorization))) {
      return { status: 401, headers: { 'www-authenticate': 'Basic realm="git"' } };
    }
    if (!url.href.includes('git-receive-pack')) return undefined;
    this.fault(`the bot tried to push to ${url.pathname}`);
    return { status: 403 };
  }

  private takeFailure(request: SeenRequest): Failure | undefined {
    const line = `${request.method} ${request.path}`;
    const at = this.failures.findIndex(({ match }) => {
      if (typeof match === 'function') return match(request);
      return typeof match === 'string' ? line.includes(match) : match.test(line);
    });
    return at < 0 ? undefined : this.failures.splice(at, 1)[0]?.failure;
  }
}

function send(response: ServerResponse, { status, headers, body = {} }: ApiAnswer): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

async function deliver(url: string, { headers, body }: Webhook): Promise<number | undefined> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body,
      signal: AbortSignal.timeout(WEBHOOK_DEADLINE_MS),
    });
    await response.arrayBuffer();
    return response.status;
  } catch {
    return undefined;
  }
}

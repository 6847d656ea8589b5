import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import { isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, PrecedentError } from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import type { Ports } from '../ports.js';
import { PrometheusMetrics } from './prometheus-metrics.js';
import { unreachablePorts } from './readiness.js';

export interface ListenOn {
  /** Zero for any free one. */
  readonly port: number;
  readonly address: string;
}

/** How long a client may take to send a request, and how long stopping waits for those under way. */
const REQUEST_MS = 30_000;
const DRAIN_MS = 10_000;
/** Longer than a load balancer's usual minute, so that it never reuses a connection that we are closing. */
const KEEP_ALIVE_MS = 65_000;

type Answer = readonly [status: number, text: string, contentType?: string];

/** A process's one HTTP server: health, metrics, and the routes that its services mount. */
export class Listener {
  private readonly metrics: PrometheusMetrics;
  private readonly mounts: { readonly prefix: string; readonly handle: RequestListener }[] = [];
  private readonly underWay = new Map<ServerResponse, Promise<unknown>>();
  private phase: 'starting' | 'serving' | 'stopping' = 'starting';
  private readonly server = createServer(
    { requestTimeout: REQUEST_MS, connectionsCheckingInterval: 5000, keepAliveTimeout: KEEP_ALIVE_MS },
    (request, response) => {
      this.route(request, response);
    },
  );
  private readonly probes = new Map<string, () => Promise<Answer>>([
    ['/healthz', () => Promise.resolve([200, 'ok'])],
    ['/readyz', () => this.readiness()],
    ['/metrics', async () => [200, await this.metrics.text(), this.metrics.contentType]],
  ]);

  private constructor(private readonly ports: Ports) {
    this.metrics = new PrometheusMetrics(ports.bus);
  }

  /** Until `serve` is called, only the probes are answered. */
  static async open(on: ListenOn, ports: Ports): Promise<Listener> {
    const listener = new Listener(ports);
    await once(listener.server.listen(on.port, on.address), 'listening').catch((error: unknown) => {
      listener.metrics.close();
      throw cannotListen(on, error);
    });
    listener.server.on('error', (error) => {
      log.error({ err: error }, 'The HTTP server could not take a connection');
    });
    return listener;
  }

  get bound(): ListenOn & { readonly url: string } {
    const bound = this.server.address();
    if (bound === null || typeof bound === 'string') throw new Error('The listener is closed.');
    return { port: bound.port, address: bound.address, url: `http://${authorityOf(bound)}` };
  }

  /** The longest prefix that fits a path gets it, so `/` may be mounted too. */
  mount(prefix: string, handle: RequestListener): void {
    this.mounts.push({ prefix: prefix.replace(/\/?$/, '/'), handle });
    this.mounts.sort((a, b) => b.prefix.length - a.prefix.length);
  }

  serve(): void {
    this.phase = 'serving';
  }

  /** Turns new requests away and waits for those under way. The probes go on answering. */
  async drain(): Promise<void> {
    this.phase = 'stopping';
    // A stream of events never ends by itself, and its client will connect again.
    for (const response of this.underWay.keys())
      if (String(response.getHeader('content-type')).startsWith('text/event-stream')) response.end();
    await Promise.race([Promise.all(this.underWay.values()), sleep(DRAIN_MS, undefined, { ref: false })]);
  }

  async close(): Promise<void> {
    this.metrics.close();
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  private route(request: IncomingMessage, response: ServerResponse): void {
    const path = request.url?.replace(/\?.*/s, '') ?? '';
    const probe = this.probes.get(path);
    const mount = this.mounts.find(({ prefix }) => `${path}/`.startsWith(prefix));
    // Metrics share a port with public routes, and are not for those who come through a proxy.
    if (path === '/metrics' && (request.headers['x-forwarded-for'] ?? request.headers.forwarded)) {
      send(response, [404, 'not found']);
    } else if (probe) {
      void probe()
        .catch((error: unknown): Answer => [500, messageOf(error)])
        .then((answer) => {
          send(response, answer);
        });
    } else if (this.phase !== 'serving') {
      send(response.setHeader('connection', 'close'), [503, this.phase]);
    } else if (mount) {
      const ended = new Promise((resolve) => response.once('close', resolve));
      this.underWay.set(response, ended);
      void ended.then(() => this.underWay.delete(response));
      mount.handle(request, response);
    } else {
      send(response, [404, 'not found']);
    }
  }

  private async readiness(): Promise<Answer> {
    if (this.phase !== 'serving') return [503, this.phase];
    const unreachable = await unreachablePorts(this.ports);
    return unreachable.length === 0 ? [200, 'ok'] : [503, `cannot reach: ${unreachable.join(', ')}`];
  }
}

function send(response: ServerResponse, [status, text, type = 'text/plain; charset=utf-8']: Answer): void {
  response.writeHead(status, { 'content-type': type, 'cache-control': 'no-store' }).end(`${text}\n`);
}

function authorityOf({ address, port }: ListenOn): string {
  return `${isIPv6(address) ? `[${address}]` : address}:${port}`;
}

function cannotListen(on: ListenOn, error: unknown): PrecedentError {
  const where = `Cannot listen on ${authorityOf(on)}`;
  return messageOf(error).includes('EADDRINUSE')
    ? new PrecedentError('conflict', `${where}: the port is in use. Stop what holds it, or choose another.`)
    : new PrecedentError(
        'invalid-input',
        `${where} (${messageOf(error)}). Choose an address of this machine, and a port that you may use.`,
      );
}

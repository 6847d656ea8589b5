import { envOf, GuardedNats, SERVICE_NAMES } from '../../deploy/index.js';
import { findOwnServer, recordSkip } from '../../servers/find-server.js';
import { NATS } from '../../servers/nats.js';
import { QDRANT } from '../../servers/qdrant/qdrant.js';
import { REDIS } from '../../servers/redis.js';
import type { OwnServer, ServerKind } from '../../servers/server-kind.js';
import { removeTempDirs, tempDir } from '../../temp-dir.js';
import { killLeftoverProcesses } from '../../test-process.js';
import { NatsAdmin } from './nats-admin.js';
import { Replica } from './replica.js';

const ADMIN_TOKEN = 'a-long-admin-token-for-tests';
const STARTS_AT_ONCE = 4;
const API_DEADLINE_MS = 30_000;

export interface ClusterOptions {
  /** Of each service. */
  readonly replicas?: number;
  /** Whether to start Qdrant, where Docker runs or its stand-in is installed. Otherwise memory's replicas share the embedded index. */
  readonly preferQdrant?: boolean;
  /** What the image gives to every service. */
  readonly imageEnv?: Readonly<Record<string, string>>;
}

/** The built services as processes on loopback, each with the settings and NATS user that the chart gives it. */
export class Cluster {
  readonly replicas: Replica[] = [];
  qdrant: OwnServer | undefined;
  private turn = 0;

  private constructor(
    readonly nats: GuardedNats,
    readonly admin: NatsAdmin,
    readonly redis: OwnServer,
  ) {}

  /** Starts NATS and Redis alone, so that they can be watched from the first message. */
  static async open(): Promise<Cluster> {
    const [nats, redis] = await Promise.all([GuardedNats.start(), startOwn(REDIS)]);
    return new Cluster(nats, await NatsAdmin.connect(nats.urlOf('admin')), redis);
  }

  /** For a tool. It ends every process, and removes every folder, that this package has made. */
  static async run<T>(use: (cluster: Cluster) => Promise<T>): Promise<T> {
    let cluster: Cluster | undefined;
    // Also for a tool that gives up, or whose failure leaves a restart under way.
    process.once('exit', () => {
      void killLeftoverProcesses();
      removeTempDirs();
    });
    try {
      cluster = await Cluster.open();
      return await use(cluster);
    } finally {
      await cluster?.admin.close();
      await killLeftoverProcesses();
    }
  }

  /** @param settings Those of the whole installation. */
  async start(settings: Readonly<Record<string, string>>, options: ClusterOptions = {}): Promise<void> {
    if (options.preferQdrant && 'start' in (await findOwnServer(QDRANT, process.env)))
      this.qdrant = await startOwn(QDRANT);
    const all = {
      PRECEDENT_ADMIN_TOKEN: ADMIN_TOKEN,
      REDIS_URL: this.redis.url,
      QDRANT_URL: this.qdrant?.url,
      ...settings,
    };
    const given = SERVICE_NAMES.flatMap((service) => Object.keys(envOf(service, all)));
    const lost = Object.keys(settings).filter((name) => !given.includes(name));
    if (lost.length > 0) throw new Error(`The chart gives ${lost.join(', ')} to no service.`);
    const indexHome = tempDir();
    for (const service of SERVICE_NAMES) {
      const env = { ...options.imageEnv, ...envOf(service, all), NATS_URL: this.nats.urlOf(service) };
      for (let count = 0; count < (options.replicas ?? 1); count++)
        this.replicas.push(new Replica(service, service === 'memory' ? indexHome : tempDir(), env));
    }
    // A few at a time, so that on a busy machine each is still ready before its wait runs out.
    for (let at = 0; at < this.replicas.length; at += STARTS_AT_ONCE)
      await Promise.all(this.replicas.slice(at, at + STARTS_AT_ONCE).map((replica) => replica.start()));
  }

  replicasOf(service: string): Replica[] {
    return this.replicas.filter((replica) => replica.service === service);
  }

  /** The ready replicas in turn, as a load balancer has them. */
  urlOf(service: string): string {
    const urls = this.replicasOf(service).flatMap(({ url }) => url ?? []);
    const url = urls[this.turn++ % urls.length];
    if (!url) throw new Error(`No replica of ${service} is ready.`);
    return url;
  }

  /** Calls the console as its admin, with a route such as `GET /reviews`. Anything but success throws. */
  async api(route: string, body?: object): Promise<unknown> {
    const [method, path = ''] = route.split(' ');
    const response = await fetch(`${this.urlOf('console')}/api${path}`, {
      method,
      headers: { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(API_DEADLINE_MS),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${route}: ${response.status} ${text}`);
    return response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : text;
  }

  async metrics(): Promise<string> {
    const pages = this.replicas.flatMap(({ url }) =>
      url ? [fetch(`${url}/metrics`, { signal: AbortSignal.timeout(API_DEADLINE_MS) })] : [],
    );
    return (await Promise.all(pages.map(async (page) => (await page).text()))).join('\n');
  }

  get log(): string {
    return this.replicas.map((replica) => replica.log).join('');
  }

  /** Gives their exit statuses. By default each may finish its work and flush its spans. */
  stopServices(signal?: NodeJS.Signals): Promise<(number | string | undefined)[]> {
    return Promise.all(this.replicas.map((replica) => replica.stop(signal)));
  }

  async close(): Promise<void> {
    await this.stopServices('SIGKILL');
    await this.admin.close();
    await Promise.all([this.nats.server.stop(), this.redis.stop(), this.qdrant?.stop()]);
  }
}

/** A `describe` for tests that open a cluster, which is skipped and named where its servers cannot be had. */
export async function describeWithCluster(name: string, suite: () => void): Promise<void> {
  const { describe } = await import('@jest/globals');
  const sources = await Promise.all([NATS, REDIS].map((kind) => findOwnServer(kind, process.env)));
  const lacking = sources.find((one) => 'missing' in one);
  if (lacking) recordSkip(name, lacking.missing, process.env);
  (lacking ? describe.skip : describe)(name, suite);
}

async function startOwn(kind: ServerKind): Promise<OwnServer> {
  const source = await findOwnServer(kind, process.env);
  if ('missing' in source) throw new Error(`A cluster ${source.missing}.`);
  return source.start();
}

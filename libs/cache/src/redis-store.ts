import { once } from 'node:events';
import { messageOf, PrecedentError } from '@precedent/contracts';
import type { Redis } from 'ioredis';
import type { Store } from './store.js';

const PATIENCE_MS = 1000;

export interface RedisAddress {
  readonly url: string;
  /** Starts every key, so that installations can share a server. */
  readonly namespace: string;
}

/** Connects on first use and reconnects for ever. While it is not connected, every call fails at once. */
export class RedisStore implements Store {
  private client: Promise<Redis> | undefined;
  private lastError = 'no answer';

  constructor(private readonly address: RedisAddress) {}

  async get(keys: readonly string[]): Promise<(string | undefined)[]> {
    return (await (await this.ready()).mget([...keys])).map((text) => text ?? undefined);
  }

  async set(entries: readonly (readonly [string, string])[], ttlMs: number): Promise<void> {
    const client = await this.ready();
    await Promise.all(entries.map(([key, text]) => client.set(key, text, 'PX', ttlMs)));
  }

  async clear(prefix: string): Promise<void> {
    const client = await this.ready();
    // The client puts the namespace before a key, but not before a pattern, nor takes it off what a scan finds.
    const namespace = `${this.address.namespace}:`;
    const pattern = `${(namespace + prefix).replace(/[\\*?[\]]/g, '\\$&')}*`;
    let cursor = '0';
    do {
      const [next, keys] = await client.scan(cursor, 'MATCH', pattern, 'COUNT', 1000);
      if (keys.length > 0) await client.del(keys.map((key) => key.slice(namespace.length)));
      cursor = next;
    } while (cursor !== '0');
  }

  async delete(key: string): Promise<void> {
    await (await this.ready()).del(key);
  }

  async close(): Promise<void> {
    (await this.client)?.disconnect();
  }

  private async ready(): Promise<Redis> {
    const client = await (this.client ??= this.connect());
    if (client.status === 'ready') return client;
    throw new PrecedentError(
      'unavailable',
      `Cannot reach Redis at ${new URL(this.address.url).host} (${this.lastError}). Check REDIS_URL.`,
    );
  }

  private async connect(): Promise<Redis> {
    const { Redis } = await import('ioredis');
    const client = new Redis(this.address.url, {
      keyPrefix: `${this.address.namespace}:`,
      enableOfflineQueue: false,
      // A write that was given up on must not land later, over a newer one.
      autoResendUnfulfilledCommands: false,
      maxRetriesPerRequest: 0,
      commandTimeout: PATIENCE_MS,
      // Drops the connection to a server that has gone silent, so that later calls do not each wait for it.
      socketTimeout: PATIENCE_MS,
      disconnectTimeout: 100,
      retryStrategy: (attempt) => Math.min(attempt * 100, 2000),
    });
    client.on('error', (error) => (this.lastError = messageOf(error)));
    await once(client, 'ready', { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => undefined);
    return client;
  }
}

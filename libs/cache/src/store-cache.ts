import { digest } from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import { Cache, type CacheSpace, type SpaceDefinition } from './cache.js';
import type { Store } from './store.js';

export const MAX_VALUE_BYTES = 8 * 1024 * 1024;
const MAX_TTL_MS = 365 * 24 * 3_600_000;

/** Everything that must be the same on every store: keys, schemas, limits, and never failing. */
export class StoreCache extends Cache {
  private readonly unreadableSpaces = new Set<string>();
  private failing = false;
  private closed = false;

  constructor(private readonly store: Store) {
    super();
  }

  space<T>(definition: SpaceDefinition<T>): CacheSpace<T> {
    // Hashed, so that a key may be of any length and gives nothing away.
    const keyOf = (key: readonly string[]): string =>
      `${definition.name}:v${definition.version}:${digest(key)}`;
    return {
      get: async (key) => {
        const text = await this.attempt(() => this.store.get(keyOf(key)));
        return text === undefined ? undefined : this.read(definition, text);
      },
      set: (key, value, ttlMs) => this.attempt(() => this.write(keyOf(key), value, ttlMs)),
      delete: (key) => this.attempt(() => this.store.delete(keyOf(key))),
    };
  }

  async close(): Promise<void> {
    const closing = this.attempt(() => this.store.close());
    this.closed = true;
    await closing;
  }

  private async write(key: string, value: unknown, ttlMs: number): Promise<void> {
    const text = value === undefined ? '' : JSON.stringify(value);
    const fits = text !== '' && Buffer.byteLength(text) <= MAX_VALUE_BYTES;
    // A value that is not kept must still replace the one before it.
    await (fits && ttlMs > 0
      ? this.store.set(key, text, Math.ceil(Math.min(ttlMs, MAX_TTL_MS)))
      : this.store.delete(key));
  }

  private read<T>({ name, schema }: SpaceDefinition<T>, text: string): T | undefined {
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      // The error is left out, since it may quote the value.
      if (!this.unreadableSpaces.has(name)) log.warn({ space: name }, 'A cached value is unreadable');
      this.unreadableSpaces.add(name);
      return undefined;
    }
  }

  private async attempt<T>(work: () => T | Promise<T>): Promise<T | undefined> {
    if (this.closed) return undefined;
    try {
      const result = await work();
      this.failing = false;
      return result;
    } catch (error) {
      if (!this.failing) log.warn({ err: error }, 'The cache is failing; going on without it');
      this.failing = true;
      return undefined;
    }
  }
}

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
    const getMany: CacheSpace<T>['getMany'] = async (keys) => {
      const texts = keys.length === 0 ? [] : await this.attempt(() => this.store.get(keys.map(keyOf)));
      return texts?.map((text) => (text === undefined ? undefined : this.read(definition, text)));
    };
    const setMany: CacheSpace<T>['setMany'] = async (entries, ttlMs) => {
      const keyed = entries.map(([key, value]) => [keyOf(key), value] as const);
      if (keyed.length > 0) await this.attempt(() => this.write(keyed, ttlMs));
    };
    return {
      getMany,
      setMany,
      get: async (key) => (await getMany([key]))?.[0],
      set: (key, value, ttlMs) => setMany([[key, value]], ttlMs),
      clear: async () =>
        (await this.attempt(async () => {
          await this.store.clear(`${definition.name}:`);
          return true;
        })) ?? false,
      delete: (key) => this.attempt(() => this.store.delete(keyOf(key))),
    };
  }

  async close(): Promise<void> {
    const closing = this.attempt(() => this.store.close());
    this.closed = true;
    await closing;
  }

  private async write(entries: readonly (readonly [string, unknown])[], ttlMs: number): Promise<void> {
    const kept: [string, string][] = [];
    for (const [key, value] of entries) {
      const text = value === undefined ? '' : JSON.stringify(value);
      if (text !== '' && Buffer.byteLength(text) <= MAX_VALUE_BYTES && ttlMs > 0) kept.push([key, text]);
      // A value that is not kept must still replace the one before it.
      else await this.store.delete(key);
    }
    if (kept.length > 0) await this.store.set(kept, Math.ceil(Math.min(ttlMs, MAX_TTL_MS)));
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

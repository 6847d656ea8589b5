import { Cache, type CacheSpace, type SpaceDefinition } from '@precedent/cache';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { counter, inStore, startChildSpan } from '@precedent/telemetry';

const countLookup = counter(
  'precedent_cache_lookups_total',
  'Keys looked up in the cache, by space and by hit or miss. A store that fails is a miss.',
  ['space', 'result'],
);

/** Gives every call a span and a time, whichever adapter is behind it. */
export class ObservedRecords extends Records {
  constructor(private readonly records: Records) {
    super();
  }

  collection<T>(kind: RecordKind<T>): Collection<T> {
    const inner = this.records.collection(kind);
    const attributes = { 'db.collection.name': kind.name };
    const call = <R>(operation: string, work: () => Promise<R>): Promise<R> =>
      inStore('records', operation, attributes, work);
    return {
      get: (key) => call('get', () => inner.get(key)),
      getMany: (keys) => call('get', () => inner.getMany(keys)),
      put: (key, value) => call('put', () => inner.put(key, value)),
      update: (key, change) => call('update', () => inner.update(key, change)),
      delete: (key) => call('delete', () => inner.delete(key)),
      // Not timed, since its reader sets the pace.
      async *list(prefix) {
        const span = startChildSpan('records list', attributes);
        try {
          yield* inner.list(prefix);
        } finally {
          span?.end();
        }
      },
    };
  }

  compact(): Promise<void> {
    return inStore('records', 'compact', {}, () => this.records.compact());
  }

  close(): Promise<void> {
    return this.records.close();
  }
}

export class ObservedCache extends Cache {
  constructor(private readonly cache: Cache) {
    super();
  }

  space<T>(definition: SpaceDefinition<T>): CacheSpace<T> {
    const inner = this.cache.space(definition);
    const space = definition.name;
    const call = <R>(operation: string, work: () => Promise<R>): Promise<R> =>
      inStore('cache', operation, { 'db.collection.name': space }, work);
    const count = (asked: number, values: readonly (T | undefined)[] = []): void => {
      const hits = values.filter((value) => value !== undefined).length;
      countLookup({ space, result: 'hit' }, hits);
      countLookup({ space, result: 'miss' }, asked - hits);
    };
    return {
      get: async (key) => {
        const value = await call('get', () => inner.get(key));
        count(1, [value]);
        return value;
      },
      getMany: async (keys) => {
        const values = await call('get', () => inner.getMany(keys));
        count(keys.length, values);
        return values;
      },
      set: (key, value, ttlMs) => call('set', () => inner.set(key, value, ttlMs)),
      setMany: (entries, ttlMs) => call('set', () => inner.setMany(entries, ttlMs)),
      delete: (key) => call('delete', () => inner.delete(key)),
      clear: () => call('clear', () => inner.clear()),
    };
  }

  close(): Promise<void> {
    return this.cache.close();
  }
}

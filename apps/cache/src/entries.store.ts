import { Injectable } from '@nestjs/common';
import { Cache, type CacheSpace } from '@precedent/cache';
import { Settings } from '@precedent/config';
import { CacheEntry, DiffLine, PrecedentError, type KeptEntry, type Scope } from '@precedent/contracts';
import { z } from 'zod';

const Shelved = z.object({ entry: CacheEntry, rows: z.array(DiffLine) });
export type Shelved = z.infer<typeof Shelved>;

/** Every key starts with its scope, so no entry is found from another. */
@Injectable()
export class EntryStore {
  private readonly entries: CacheSpace<CacheEntry>;
  /** Each shelf names the last long edit that was put on it. */
  private readonly shelves: CacheSpace<string>;
  private readonly shelved: CacheSpace<Shelved>;
  private readonly lifetimeMs: number;

  constructor(cache: Cache, settings: Settings) {
    this.entries = cache.space({ name: 'review-entries', version: 2, schema: CacheEntry });
    this.shelves = cache.space({ name: 'review-shelves', version: 1, schema: z.string() });
    this.shelved = cache.space({ name: 'review-shelved', version: 2, schema: Shelved });
    this.lifetimeMs = settings.cache.lifetimeMs;
  }

  lookUp(scope: Scope, keys: readonly string[]): Promise<(CacheEntry | undefined)[]> {
    return read(this.entries, scope, keys);
  }

  async shortlist(scope: Scope, shelves: readonly string[]): Promise<Shelved[]> {
    const keys = (await read(this.shelves, scope, shelves)).filter((key) => key !== undefined);
    return (await read(this.shelved, scope, [...new Set(keys)])).filter((found) => found !== undefined);
  }

  async keep(scope: Scope, kept: readonly KeptEntry[]): Promise<void> {
    const long = kept.flatMap(({ key, entry, likeness }) => (likeness ? { key, entry, ...likeness } : []));
    await Promise.all([
      this.entries.setMany(
        kept.map(({ key, entry }) => [[scope, key], entry]),
        this.lifetimeMs,
      ),
      this.shelved.setMany(
        long.map(({ key, entry, rows }) => [[scope, key], { entry, rows }]),
        this.lifetimeMs,
      ),
      this.shelves.setMany(
        long.flatMap(({ key, shelves }) => shelves.map((shelf) => [[scope, shelf], key] as const)),
        this.lifetimeMs,
      ),
    ]);
  }

  async clear(): Promise<void> {
    const cleared = await Promise.all(
      [this.entries, this.shelves, this.shelved].map((space) => space.clear()),
    );
    if (cleared.includes(false)) throw storeIsDown();
  }
}

async function read<T>(
  space: CacheSpace<T>,
  scope: Scope,
  keys: readonly string[],
): Promise<(T | undefined)[]> {
  const values = await space.getMany(keys.map((key) => [scope, key]));
  if (!values) throw storeIsDown();
  return values;
}

function storeIsDown(): PrecedentError {
  return new PrecedentError(
    'unavailable',
    'Its store does not answer. Check REDIS_URL, or cache.db in the data folder.',
  );
}

import { Injectable } from '@nestjs/common';
import { Cache, type CacheSpace } from '@precedent/cache';
import { Settings } from '@precedent/config';
import {
  CacheEntry,
  DiffLine,
  digest,
  PrecedentError,
  type CacheAsker,
  type KeptEntry,
  type LongEdit,
  type Scope,
} from '@precedent/contracts';
import { z } from 'zod';
import { bucketsOf } from './near/buckets.js';

const LongEntry = z.object({ entry: CacheEntry, rows: z.array(DiffLine) });
export type LongEntry = z.infer<typeof LongEntry>;

@Injectable()
export class EntryStore {
  private readonly entries: CacheSpace<CacheEntry>;
  /** Each bucket holds the key of the last long edit that fell into it. */
  private readonly buckets: CacheSpace<string>;
  private readonly longEntries: CacheSpace<LongEntry>;
  private readonly lifetimeMs: number;

  constructor(cache: Cache, settings: Settings) {
    this.entries = cache.space({ name: 'review-entries', version: 2, schema: CacheEntry });
    this.buckets = cache.space({ name: 'review-shelves', version: 1, schema: z.string() });
    this.longEntries = cache.space({ name: 'review-shelved', version: 2, schema: LongEntry });
    this.lifetimeMs = settings.cache.lifetimeMs;
  }

  async lookUp(asker: CacheAsker, keys: readonly string[]): Promise<(CacheEntry | undefined)[]> {
    const stored = keys.map((key) => storedKey(asker, key));
    return (await read(this.entries, stored)).map((entry) =>
      entry && isOwn(entry, asker) ? undefined : entry,
    );
  }

  /** The earlier edits that share a bucket with this one. */
  async shortlist(asker: CacheAsker, edit: LongEdit): Promise<LongEntry[]> {
    const buckets = bucketsOf(edit).map((bucket) => storedKey(asker, bucket));
    const named = new Set(await read(this.buckets, buckets));
    const keys = [...named].filter((key) => key !== undefined).map((key) => [asker.scope, key]);
    return (await read(this.longEntries, keys)).filter((found) => found !== undefined);
  }

  async keep(asker: CacheAsker, kept: readonly KeptEntry[]): Promise<void> {
    const stored = kept.map((one) => ({ ...one, key: storedKey(asker, one.key) }));
    const long = stored.flatMap(({ key, entry, longEdit }) =>
      longEdit ? { key, entry, edit: longEdit } : [],
    );
    const buckets = long.flatMap(({ key: [, key], edit }) =>
      bucketsOf(edit).map((bucket) => [storedKey(asker, bucket), key] as const),
    );
    await Promise.all([
      this.entries.setMany(
        stored.map(({ key, entry }) => [key, entry]),
        this.lifetimeMs,
      ),
      this.longEntries.setMany(
        long.map(({ key, entry, edit }) => [key, { entry, rows: edit.rows }]),
        this.lifetimeMs,
      ),
      this.buckets.setMany(buckets, this.lifetimeMs),
    ]);
  }

  async clear(): Promise<void> {
    const cleared = await Promise.all(
      [this.entries, this.buckets, this.longEntries].map((space) => space.clear()),
    );
    if (cleared.includes(false)) throw storeIsDown();
  }
}

/** A review that is delivered again must not hit its own entries: it replays its calls, and so reports their cost. */
export function isOwn(entry: CacheEntry, { reviewId }: CacheAsker): boolean {
  return entry.reviewId === reviewId;
}

/** No entry is found from another scope, nor once forgetting has begun a new epoch. */
function storedKey({ scope, epoch }: CacheAsker, key: string): [Scope, string] {
  return [scope, digest([epoch, key])];
}

async function read<T>(space: CacheSpace<T>, keys: readonly string[][]): Promise<(T | undefined)[]> {
  const values = await space.getMany(keys);
  if (!values) throw storeIsDown();
  return values;
}

function storeIsDown(): PrecedentError {
  return new PrecedentError(
    'unavailable',
    'Its store does not answer. Check REDIS_URL, or cache.db in the data folder.',
  );
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Cache, type CacheSpace } from '@precedent/cache';
import { LIMITS, type ChangeRef, type Scope, type TreeFile } from '@precedent/contracts';
import { z } from 'zod';
import { readBlobs } from '../blobs.js';
import { Facts } from './facts.js';
import { formatOf, readFacts, type Format } from './reading/read-facts.js';
import { ParserPace } from './reading/parser-pace.js';

const Shard = z.array(z.tuple([z.string(), Facts]));
type Shard = z.infer<typeof Shard>;

const TTL_MS = 30 * 24 * 3_600_000;
const SHARDS = 64;
/** Beside the blobs in use, a shard keeps this many of other branches, the newest. */
const SPARE_PER_SHARD = 100;
/** What is parsed is saved as it goes, so that an index which is cut short is not begun again. */
const SAVE_EVERY = 5000;

interface Wanted {
  readonly key: string;
  readonly blob: string;
  readonly format: Format;
}

/** Facts by blob and format, as far as this process knows them for one repository. */
export type KnownFacts = Map<string, Facts>;

export function keyOf({ path, blob }: TreeFile): string | undefined {
  const format = formatOf(path);
  return format && `${blob} ${format}`;
}

/** Parses each blob once. The cache holds a repository's facts in a few shards, by the start of the blob's id. */
@Injectable()
export class FactStore {
  private readonly shards: CacheSpace<Shard>;

  constructor(
    private readonly bus: Bus,
    cache: Cache,
  ) {
    this.shards = cache.space({ name: 'import-facts', version: 2, schema: Shard });
  }

  /** Adds to `known` the facts of these files, and says how many blobs had to be parsed. */
  async complete(
    scope: Scope,
    change: ChangeRef,
    files: readonly TreeFile[],
    known: KnownFacts,
  ): Promise<number> {
    const wanted = new Map<string, Wanted>();
    for (const { path, blob, size } of files) {
      const format = formatOf(path);
      if (format && size <= LIMITS.fileBytes)
        wanted.set(`${blob} ${format}`, { key: `${blob} ${format}`, blob, format });
    }
    const missing = (): Wanted[] => [...wanted.values().filter(({ key }) => !known.has(key))];

    const stored = new Map<string, Map<string, Facts>>();
    for (const name of new Set(missing().map(({ key }) => shardOf(key)))) {
      const shard = new Map(await this.shards.get([scope, name]));
      stored.set(name, shard);
      for (const [key, facts] of shard) if (wanted.has(key) && !known.has(key)) known.set(key, facts);
    }

    const unparsed = missing();
    for (let at = 0; at < unparsed.length; at += SAVE_EVERY) {
      const some = unparsed.slice(at, at + SAVE_EVERY);
      const settled = await this.parse(change, some, known);
      for (const [name, added] of Map.groupBy(settled, ([key]) => shardOf(key))) {
        const shard = stored.get(name) ?? new Map<string, Facts>();
        for (const [key, facts] of added) shard.set(key, facts);
        const spare = [...shard.keys().filter((key) => !wanted.has(key))];
        for (const key of spare.slice(0, -SPARE_PER_SHARD)) shard.delete(key);
        await this.shards.set([scope, name], [...shard], TTL_MS);
      }
    }
    if (known.size > wanted.size + SHARDS * SPARE_PER_SHARD) {
      for (const key of known.keys()) if (!wanted.has(key)) known.delete(key);
    }
    return unparsed.length;
  }

  /** Returns what is worth keeping. A blob that could not be read may yet be fetched, and is asked for again. */
  private async parse(change: ChangeRef, wanted: readonly Wanted[], known: KnownFacts): Promise<Shard> {
    const byBlob = Map.groupBy(wanted, ({ blob }) => blob);
    const settled: Shard = [];
    const pace = new ParserPace();
    for await (const { blob, text } of readBlobs(this.bus, change, [...byBlob.keys()])) {
      if (text === undefined) continue;
      for (const { key, format } of byBlob.get(blob) ?? []) {
        await pace.start(text.length, async () => {
          // A copy, since a slice of a string keeps the whole file's text alive.
          const facts = structuredClone(await readFacts(format, text, blob));
          known.set(key, facts);
          settled.push([key, facts]);
        });
      }
    }
    await pace.finish();
    return settled;
  }
}

function shardOf(key: string): string {
  return String(parseInt(key.slice(0, 2), 16) % SHARDS);
}

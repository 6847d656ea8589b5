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

/** Raise it when a file is read differently. */
export const FACTS_VERSION = 3;
const TTL_MS = 30 * 24 * 3_600_000;
const SHARDS = 64;
/** Beside the blobs in use, a shard keeps this many of other branches, the newest. */
const SPARE_PER_SHARD = 100;
/** Shards grow with the repository, so new blobs wait in a small one of their own until it is full. */
const RECENT = 'recent';
const MAX_RECENT = 128;
/** So few blobs are parsed sooner than their shards are read. */
const FEW = 16;
/** What is parsed is saved as it goes, so that an index which is cut short is not begun again. */
const SAVE_EVERY = 5000;

interface Wanted {
  readonly key: string;
  readonly blob: string;
  readonly format: Format;
}

/** Facts by blob and format, as far as this process knows them for one repository. */
export type KnownFacts = Map<string, Facts>;

export interface Completion {
  readonly scope: Scope;
  readonly change: ChangeRef;
  readonly known: KnownFacts;
  /** The base's files, whose facts are kept along with those that are asked for. */
  readonly inUse: ReadonlyMap<string, TreeFile>;
}

export function keyOf({ path, blob, ignored }: TreeFile): string | undefined {
  // Facts that were cached before it was ignored would name what it defines.
  const format = ignored ? undefined : formatOf(path);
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
    this.shards = cache.space({ name: 'import-facts', version: FACTS_VERSION, schema: Shard });
  }

  /** Adds to `known` the facts of these files, and says how many blobs had to be parsed. */
  async complete(completion: Completion, files: readonly TreeFile[]): Promise<number> {
    const { scope, change, known, inUse } = completion;
    const missing = missingAmong(files, known);
    if (missing.size === 0) return 0;
    const keysInUse = (): Set<string | undefined> => new Set([...inUse.values(), ...files].map(keyOf));
    if (known.size > inUse.size + SHARDS * SPARE_PER_SHARD) {
      const kept = keysInUse();
      for (const key of known.keys()) if (!kept.has(key)) known.delete(key);
    }

    const isCold = known.size === 0;
    const load = async (name: string): Promise<Shard> => {
      const shard = (await this.shards.get([scope, name])) ?? [];
      for (const [key, facts] of shard) if (missing.delete(key)) known.set(key, facts);
      return shard;
    };
    const recent = await load(RECENT);
    if (isCold || missing.size > FEW)
      for (const name of new Set(missing.keys().map(shardOf))) await load(name);

    if (recent.length + missing.size > MAX_RECENT) {
      await this.fillShards(completion, [...missing.values()], recent, keysInUse());
    } else {
      const settled = await this.parse(change, [...missing.values()], known);
      if (settled.length > 0) await this.shards.set([scope, RECENT], [...recent, ...settled], TTL_MS);
    }
    return missing.size;
  }

  /** A few whole shards at a time, so that each is written once. The recent blobs move to theirs too. */
  private async fillShards(
    { scope, change, known }: Completion,
    unparsed: readonly Wanted[],
    recent: Shard,
    inUse: ReadonlySet<string | undefined>,
  ): Promise<void> {
    const steps = Math.ceil(unparsed.length / SAVE_EVERY);
    for (let step = 0; step < steps; step++) {
      const isDue = (key: string): boolean => Number(shardOf(key)) % steps === step;
      const due = unparsed.filter(({ key }) => isDue(key));
      const settled = [...recent.filter(([key]) => isDue(key)), ...(await this.parse(change, due, known))];
      for (const [name, added] of Map.groupBy(settled, ([key]) => shardOf(key))) {
        const shard = new Map([...((await this.shards.get([scope, name])) ?? []), ...added]);
        const spare = [...shard.keys().filter((key) => !inUse.has(key))];
        for (const key of spare.slice(0, -SPARE_PER_SHARD)) shard.delete(key);
        await this.shards.set([scope, name], [...shard], TTL_MS);
      }
    }
    if (recent.length > 0) await this.shards.delete([scope, RECENT]);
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

function missingAmong(files: readonly TreeFile[], known: KnownFacts): Map<string, Wanted> {
  const missing = new Map<string, Wanted>();
  for (const { path, blob, size } of files) {
    const format = formatOf(path);
    if (!format || size > LIMITS.fileBytes) continue;
    const key = `${blob} ${format}`;
    if (!known.has(key)) missing.set(key, { key, blob, format });
  }
  return missing;
}

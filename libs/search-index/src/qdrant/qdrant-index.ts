import type { Schemas } from '@qdrant/js-client-rest';
import { z } from 'zod';
import {
  SearchIndex,
  type Entry,
  type EntrySummary,
  type Hit,
  type ScopeState,
  type Search,
  type Selection,
  type VectorName,
  type Vectors,
} from '../search-index.js';
import { Collection } from './collection.js';
import { Connection, type QdrantAddress } from './connection.js';
import { denseName, denseVectorsOf, Partition, passesNothing } from './points.js';
import { denseNamesIn, queryFor } from './queries.js';

/** A change to what points hold takes a new format, and so a new collection: an index is rebuilt, never migrated. */
const FORMAT = 'v1';
/** Keeps a request with two vectors of 4,096 numbers a point under Qdrant's limit of 32 MB. */
const POINTS_PER_WRITE = 128;
const POINTS_PER_PAGE = 1000;

const Id = z.object({ id: z.string() });
const Answers = z.array(z.object({ points: z.array(z.object({ payload: Id, score: z.number() })) }));
const Summary = z.object({ payload: Id.extend({ fingerprint: z.string(), model: z.string().optional() }) });
const Stamp = z.object({ payload: z.object({ stamp: z.string() }) });
const Embedded = z.object({ payload: Id, vector: z.record(z.string(), z.array(z.number()).catch([])) });

interface Listing extends Selection {
  readonly model?: string;
  readonly fields: string[];
  readonly withVectors?: boolean;
}

/** The index in Qdrant: one collection for all scopes. It connects on first use. */
export class QdrantIndex extends SearchIndex {
  private readonly collection: Collection;

  /** `owner` names the records that it indexes. Indexes of different owners share a server and nothing else. */
  constructor(address: QdrantAddress, owner: string) {
    super();
    this.collection = new Collection(new Connection(address), `precedent-${owner}-${FORMAT}`);
  }

  async upsert(scope: string, entries: readonly Entry[]): Promise<void> {
    const partition = Partition.entriesOf(scope);
    const latest = [...new Map(entries.map((entry) => [entry.id, entry])).values()];
    if (latest.length === 0) return this.remove(scope, []);
    for (let at = 0; at < latest.length; at += POINTS_PER_WRITE) {
      const batch = latest.slice(at, at + POINTS_PER_WRITE);
      const vectors = batch.flatMap(({ embedding }) => denseVectorsOf(embedding));
      await this.collection.write(
        [eraseStamp(scope), { upsert: { points: batch.map((entry) => partition.entryPoint(entry)) } }],
        new Map(vectors.map(([name, { length }]) => [name, length])),
      );
    }
  }

  async remove(scope: string, ids: readonly string[]): Promise<void> {
    if (!(await this.collection.vectorNames())) return;
    const removal = { delete: { filter: Partition.entriesOf(scope).filter({ ids }) } };
    await this.collection.write([eraseStamp(scope), ...(ids.length > 0 ? [removal] : [])]);
  }

  async summarise(scope: string, ids?: readonly string[]): Promise<EntrySummary[]> {
    const listing = { filter: { ids }, limit: Infinity, fields: ['id', 'fingerprint', 'model'] };
    const points = await this.list(Partition.entriesOf(scope), listing, Summary);
    return points.map(({ payload: { id, fingerprint, model } }) => ({ id, fingerprint, model }));
  }

  async search(scope: string, searches: readonly Search[]): Promise<Hit[][]> {
    const denseNames = await this.collection.vectorNames(denseNamesIn(searches));
    const queries = searches.map(
      (search) => denseNames && queryFor(Partition.entriesOf(scope), search, denseNames),
    );
    const sent = queries.filter((query) => query !== undefined);
    if (sent.length === 0) return searches.map(() => []);
    const answers = await this.collection.call(Answers.length(sent.length), (client, name) =>
      client.queryBatch(name, { searches: sent }),
    );
    return queries.map((query) =>
      ((query && answers.shift()?.points) ?? [])
        .map(({ payload, score }) => ({ id: payload.id, score: query?.using ? score : 0 }))
        .sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1)),
    );
  }

  async vectors(scope: string, model: string, selection: Selection): Promise<Map<string, Vectors>> {
    const listing = { ...selection, model, fields: ['id'], withVectors: true };
    const points = await this.list(Partition.entriesOf(scope), listing, Embedded);
    return new Map(
      points.flatMap(({ payload, vector }) => {
        const [text, path] = [vectorIn(vector, 'text'), vectorIn(vector, 'path')];
        return text ? [[payload.id, { text, path }]] : [];
      }),
    );
  }

  stamp(scope: string, stamp: string): Promise<void> {
    return this.collection.write([{ upsert: { points: [Partition.stampOf(scope).stampPoint(stamp)] } }]);
  }

  async state(scope: string): Promise<ScopeState> {
    if (!(await this.collection.vectorNames())) return { size: 0, stamp: undefined };
    const filter = Partition.entriesOf(scope).filter();
    const [{ count }, [note]] = await Promise.all([
      this.collection.call(z.object({ count: z.int() }), (client, name) =>
        client.count(name, { filter, exact: true }),
      ),
      this.list(Partition.stampOf(scope), { limit: 1, fields: ['stamp'] }, Stamp),
    ]);
    return { size: count, stamp: note?.payload.stamp };
  }

  /** The client has nothing to close: its idle connections do not keep a process alive. */
  /** Qdrant compacts in its own time. */
  compact(): Promise<void> {
    return Promise.resolve();
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  private async list<T>(partition: Partition, listing: Listing, point: z.ZodType<T>): Promise<T[]> {
    if (passesNothing(listing.filter) || !(await this.collection.vectorNames())) return [];
    const Page = z.object({ points: z.array(point), next_page_offset: z.string().nullish() });
    const points: T[] = [];
    let offset: string | null | undefined;
    while (points.length < listing.limit) {
      const request = {
        filter: partition.filter(listing.filter, listing.model),
        limit: Math.min(POINTS_PER_PAGE, listing.limit - points.length),
        offset,
        with_payload: listing.fields,
        with_vector: listing.withVectors,
      };
      const page = await this.collection.call(Page, (client, name) => client.scroll(name, request));
      points.push(...page.points);
      offset = page.next_page_offset;
      if (!offset) break;
    }
    return points;
  }
}

/** Comes first in a write, so that one that fails halfway leaves no stamp to vouch for it. */
function eraseStamp(scope: string): Schemas['UpdateOperation'] {
  return { delete: { filter: Partition.stampOf(scope).filter() } };
}

function vectorIn(vectors: Record<string, number[]>, name: VectorName): Float32Array | undefined {
  const found = Object.entries(vectors).find(([key, { length }]) => key === denseName(name, length));
  return found && Float32Array.from(found[1]);
}

import type { QdrantClient, Schemas } from '@qdrant/js-client-rest';
import { z } from 'zod';
import { IndexLost } from '../search-index.js';
import { QdrantFailure, type Connection } from './connection.js';
import { PAYLOAD_INDEXES, TERMS_VECTOR } from './points.js';

const Names = z.record(z.string(), z.unknown()).transform((all) => new Set(Object.keys(all)));
const Layout = z
  .object({ config: z.object({ params: z.object({ vectors: Names.nullish() }) }), payload_schema: Names })
  .transform(({ config, payload_schema }) => ({
    vectors: config.params.vectors ?? new Set<string>(),
    indexes: payload_schema,
  }));
type Layout = z.infer<typeof Layout>;

const Update = z.object({ status: z.string() });

type Send = (client: QdrantClient, name: string) => Promise<unknown>;

/** One collection, which the first write creates. Other processes may create, extend or delete it at any time. */
export class Collection {
  /** As it was last seen. */
  private layout: Layout | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly name: string,
  ) {}

  /** Its dense vectors, or undefined where it does not exist. Asks only when `wanted` is not known to be there. */
  async vectorNames(wanted: readonly string[] = []): Promise<ReadonlySet<string> | undefined> {
    const known = this.layout;
    return known && wanted.every((name) => known.vectors.has(name))
      ? known.vectors
      : (await this.look())?.vectors;
  }

  /** Rejects with `IndexLost` when the call failed because the collection was deleted. */
  async call<T>(answer: z.ZodType<T>, send: Send): Promise<T> {
    const assumed = this.layout;
    try {
      return await this.connection.call(answer, (client) => send(client, this.name));
    } catch (error) {
      if (hasStatus(error, 404)) throw this.lost();
      // Another process may have made a new one already, without the vector that this call names.
      if (hasStatus(error, 400)) await this.look(assumed);
      throw error;
    }
  }

  /** `vectors` gives the size of each dense vector that the operations name. */
  async write(
    operations: Schemas['UpdateOperation'][],
    vectors: ReadonlyMap<string, number> = new Map(),
  ): Promise<void> {
    await this.prepare(vectors);
    this.requireCompleted(
      await this.call(z.array(Update), (client, name) =>
        client.batchUpdate(name, { operations, wait: true }),
      ),
    );
  }

  private async prepare(vectors: ReadonlyMap<string, number>): Promise<void> {
    await this.vectorNames([...vectors.keys()]);
    await this.ensure(
      () => true,
      (client, name) =>
        client.createCollection(name, {
          vectors: {},
          sparse_vectors: { [TERMS_VECTOR]: { modifier: 'idf' } },
          // Searches are exact, so a graph would be built for nothing.
          hnsw_config: { m: 0 },
        }),
    );
    for (const [field, schema] of Object.entries(PAYLOAD_INDEXES)) {
      await this.ensure(
        ({ indexes }) => indexes.has(field),
        (client, name) =>
          client.createPayloadIndex(name, { field_name: field, field_schema: schema, wait: true }),
      );
    }
    for (const [vector, size] of vectors) {
      await this.ensure(
        (layout) => layout.vectors.has(vector),
        (client, name) =>
          client.createVectorName(name, vector, { dense: { size, distance: 'Cosine' } }, { wait: true }),
      );
    }
  }

  /** What the collection then looks like decides, since a refusal may only mean that another process was first. */
  private async ensure(holds: (layout: Layout) => boolean, create: Send): Promise<void> {
    const isMet = (layout: Layout | undefined): boolean => layout !== undefined && holds(layout);
    if (isMet(this.layout)) return;
    try {
      await this.call(z.unknown(), create);
    } catch (error) {
      if (hasStatus(error, 400, 409) && isMet(await this.look())) return;
      throw error;
    }
    if (!isMet(await this.look())) throw this.unfinished();
  }

  private async look(assumed = this.layout): Promise<Layout | undefined> {
    const found = await this.connection
      .call(Layout, (client) => client.getCollection(this.name))
      .catch((error: unknown) => {
        if (hasStatus(error, 404)) return undefined;
        throw error;
      });
    if (assumed && !found?.vectors.isSupersetOf(assumed.vectors)) throw this.lost();
    return (this.layout = found);
  }

  private requireCompleted(updates: z.infer<typeof Update>[]): void {
    if (updates.some(({ status }) => status !== 'completed')) throw this.unfinished();
  }

  private unfinished(): QdrantFailure {
    return this.connection.failure('did not finish a write in time. Check its load, and try again.');
  }

  private lost(): IndexLost {
    this.layout = undefined;
    return new IndexLost(`The Qdrant collection ${this.name} was deleted.`);
  }
}

function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof QdrantFailure && statuses.some((status) => status === error.status);
}

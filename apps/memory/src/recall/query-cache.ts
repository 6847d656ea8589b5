import { Injectable } from '@nestjs/common';
import { Cache, type CacheSpace } from '@precedent/cache';
import type { Embedding } from '@precedent/search-index';
import { z } from 'zod';
import { QuickEmbedder } from '../embedding/quick-embedder.service.js';
import { textsToEmbed, type QueryTexts } from './query.js';

const TTL_MS = 7 * 24 * 3_600_000;

const Hits = z.array(z.object({ id: z.string(), score: z.number() }));
const Ranking = z.object({ memories: Hits, rejections: Hits });
export type Ranking = z.infer<typeof Ranking>;

export type Key = readonly string[];
export type Embeddings = ReadonlyMap<string, Embedding | undefined>;

/** What was worked out for a piece of code before. It holds ids and numbers, so forgetting has no text to erase. */
@Injectable()
export class QueryCache {
  private readonly rankings: CacheSpace<Ranking>;
  private readonly vectors: CacheSpace<string[]>;

  constructor(
    private readonly embedder: QuickEmbedder,
    cache: Cache,
  ) {
    // Raise its version when queries, searches or weights change.
    this.rankings = cache.space({ name: 'recall-rankings', version: 1, schema: Ranking });
    this.vectors = cache.space({ name: 'recall-vectors', version: 1, schema: z.array(z.base64()) });
  }

  async known(keys: readonly Key[]): Promise<(Ranking | undefined)[]> {
    return (await this.rankings.getMany(keys)) ?? [];
  }

  keep(rankings: readonly (readonly [Key, Ranking])[]): Promise<void> {
    return this.rankings.setMany(rankings, TTL_MS);
  }

  /** For the queries of one call. Those of a file share its path, which is embedded once. */
  embedderFor(scope: string, model: string): (texts: QueryTexts) => Promise<Embeddings | undefined> {
    const paths = new Map<string, Promise<Embeddings | undefined>>();
    return async ({ path = '', ...code }) => {
      const place = paths.get(path) ?? this.embed(scope, model, path ? [path] : []);
      paths.set(path, place);
      const [ofPath, ofCode] = await Promise.all([place, this.embed(scope, model, textsToEmbed(code))]);
      return ofPath && ofCode && new Map([...ofPath, ...ofCode]);
    };
  }

  /** Vectors outlive a change of the memories, which every ranking is lost to. */
  private async embed(
    scope: string,
    model: string,
    texts: readonly string[],
  ): Promise<Embeddings | undefined> {
    const key = [scope, model, ...texts];
    const kept = await this.vectors.get(key);
    const embeddings =
      kept?.map((text) => ({ model, vector: decoded(text) })) ?? (await this.embedder.embed(model, texts));
    if (!kept && embeddings?.[0]?.model === model)
      await this.vectors.set(key, embeddings.map(encoded), TTL_MS);
    return embeddings && new Map(texts.map((text, at) => [text, embeddings[at]]));
  }
}

function encoded({ vector }: Embedding): string {
  return Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength).toString('base64');
}

function decoded(text: string): Float32Array {
  return new Float32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer);
}

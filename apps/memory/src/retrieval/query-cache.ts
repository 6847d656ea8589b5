import { Injectable } from '@nestjs/common';
import { Cache, type CacheSpace } from '@precedent/cache';
import type { Embedding } from '@precedent/search-index';
import { z } from 'zod';
import { QuickEmbedder } from '../embedding/quick-embedder.service.js';

const TTL_MS = 7 * 24 * 3_600_000;

const Hits = z.array(z.object({ id: z.string(), score: z.number() }));
const Ranking = z.object({ memories: Hits, rejections: Hits });
export type Ranking = z.infer<typeof Ranking>;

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

  ranking(key: readonly string[]): Promise<Ranking | undefined> {
    return this.rankings.get(key);
  }

  keep(key: readonly string[], ranking: Ranking): Promise<void> {
    return this.rankings.set(key, ranking, TTL_MS);
  }

  /** Vectors outlive a change of the memories, which every ranking is lost to. */
  async embed(scope: string, model: string, texts: readonly string[]): Promise<Embeddings | undefined> {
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

import { Injectable } from '@nestjs/common';
import type { InputOf, OutputOf, Recall, RecalledMemory } from '@precedent/contracts';
import { SearchIndex } from '@precedent/search-index';
import { Embedder } from '../embedding/embedder.service.js';
import {
  denseText,
  keywordText,
  memoryDocument,
  queryDocument,
  type Document,
} from '../indexing/documents.js';
import { Indexer } from '../indexing/indexer.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { present } from '../store/stored-memory.js';
import { rank } from './ranking.js';

/** How many hits each search offers for ranking, unless more are asked for. */
const CANDIDATES = 40;

@Injectable()
export class RecallService {
  constructor(
    private readonly indexer: Indexer,
    private readonly index: SearchIndex,
    private readonly store: MemoryStore,
    private readonly embedder: Embedder,
  ) {}

  recall({ scope, queries, limit }: InputOf<typeof Recall>): Promise<OutputOf<typeof Recall>> {
    if (queries.length === 0) return Promise.resolve({ results: [], notices: [] });
    return this.indexer.whenReady(scope, async ({ empty, notices }) => {
      if (empty) return { results: queries.map(({ id }) => ({ id, memories: [] })), notices };
      const results = [];
      for (const query of queries) {
        results.push({ id: query.id, memories: await this.search(scope, queryDocument(query), limit) });
      }
      return { results, notices: [...new Set([...this.embedder.notices(), ...notices])] };
    });
  }

  private async search(scope: string, query: Document, limit: number): Promise<RecalledMemory[]> {
    const depth = Math.max(CANDIDATES, limit);
    const [dense, keywords] = await Promise.all([
      this.embedder
        .embed([denseText(query)])
        .then((embeddings) => (embeddings?.[0] ? this.index.searchDense(scope, embeddings[0], depth) : [])),
      this.index.searchKeywords(scope, keywordText(query), depth),
    ]);

    // The text always comes from the records, so a stale entry cannot bring back what was forgotten.
    const found = await this.store.getMany(scope, [...new Set([...dense, ...keywords].map(({ id }) => id))]);
    const documents = new Map(found.map((memory) => [memory.id, memoryDocument(memory)]));
    const ranked = rank({ query, dense, keywords, documents, calibrated: this.embedder.isCalibrated }, limit);
    return ranked.flatMap(({ id, score }) =>
      found.filter((memory) => memory.id === id).map((memory) => ({ ...present(memory), score })),
    );
  }
}

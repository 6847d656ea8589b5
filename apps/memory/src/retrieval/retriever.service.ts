import { Injectable } from '@nestjs/common';
import { isLesson, type Lesson, type RecallMode, type RecallQuery } from '@precedent/contracts';
import { SearchIndex, type Filter } from '@precedent/search-index';
import { Embedder } from '../embedding/embedder.service.js';
import { embeddedTexts, memoryDocument } from '../indexing/documents.js';
import { Indexer } from '../indexing/indexer.service.js';
import { SHELF } from '../indexing/tags.js';
import { MemoryStore } from '../store/memory.store.js';
import { gatherEvidence } from './evidence.js';
import { queryOf, questionOf, textsToEmbed, vectorsOf, type Query } from './query.js';
import { rank, type Scored } from './ranking.js';
import { searchesFor } from './searches.js';
import { sumOf } from './vectors.js';

export type { Scored };

const REJECTIONS = 3;
const CENTRE_SAMPLE = 256;
/** Pulls the centre of a small scope towards nothing: a lone thread is not bland for being like itself. */
const CENTRE_SHRINKAGE = 20;

export interface SearchOptions {
  readonly limit: number;
  readonly mode: RecallMode;
  /** Only these memories may be found. */
  readonly among?: readonly string[];
}

export interface Found {
  readonly memories: Scored[];
  /** The best few rejections, whether or not they are among `memories`. */
  readonly rejections: Scored[];
}

/** What the queries of one call have in common. */
interface Setting {
  readonly scope: string;
  readonly limit: number;
  readonly mode: RecallMode;
  readonly size: number;
  readonly within: Filter;
  readonly centre?: Float32Array;
}

/** Search within one scope. It finds active memories only, and takes their text from the records. */
@Injectable()
export class Retriever {
  private readonly centres = new Map<string, { version: string; centre: Float32Array | undefined }>();

  constructor(
    private readonly indexer: Indexer,
    private readonly index: SearchIndex,
    private readonly store: MemoryStore,
    private readonly embedder: Embedder,
  ) {}

  /** One result for each query. */
  search(
    scope: string,
    queries: readonly RecallQuery[],
    { limit, mode, among }: SearchOptions,
  ): Promise<{ results: Found[]; notices: string[] }> {
    return this.indexer.whenReady(scope, async ({ size, version, notices }) => {
      if (size === 0) return { results: queries.map(() => ({ memories: [], rejections: [] })), notices };
      const centre = mode === 'keyword' ? undefined : await this.centreOf(scope, version);
      const results: Found[] = [];
      for (const query of queries) {
        const ranked = await this.ranked(await queryOf(query), {
          scope,
          limit,
          mode,
          centre,
          size: among?.length ?? size,
          within: { ids: among },
        });
        const rejections = ranked.filter(({ memory }) => memory.kind === 'rejection').slice(0, REJECTIONS);
        results.push({ memories: ranked.slice(0, limit), rejections });
      }
      return { results, notices: [...new Set([...this.embedder.notices(), ...notices])] };
    });
  }

  /** The other lessons that are near enough in wording to say the same, or the opposite. Nearest first. */
  neighbours(scope: string, lesson: Lesson, limit: number): Promise<Lesson[]> {
    return this.indexer.whenReady(scope, async ({ size }) => {
      if (size === 0) return [];
      const query = questionOf(embeddedTexts(memoryDocument(lesson)).text);
      const ranked = await this.ranked(query, {
        scope,
        limit,
        mode: 'fused',
        size,
        within: { allTags: [SHELF.lesson] },
      });
      const lessons = ranked.map(({ memory }) => memory).filter(isLesson);
      return lessons.filter(({ id }) => id !== lesson.id).slice(0, limit);
    });
  }

  private async ranked(
    query: Query,
    { scope, limit, mode, size, within, centre }: Setting,
  ): Promise<Scored[]> {
    if (!query.texts.gist.trim()) return [];
    const embeddings =
      mode === 'keyword' ? undefined : await this.embedder.embedEach(textsToEmbed(query.texts));
    const vectors = vectorsOf(query.texts, embeddings);
    const searches = searchesFor({ query, vectors, centre, keywords: mode !== 'dense', limit, size, within });
    const ids = [...new Set((await this.index.search(scope, searches)).flat().map(({ id }) => id))];
    if (ids.length === 0) return [];

    // The text always comes from the records, so a stale entry cannot bring back what was forgotten.
    const [memories, stored] = await Promise.all([
      this.store.getMany(scope, ids),
      vectors && this.index.vectors(scope, vectors.model, { filter: { ids }, limit: ids.length }),
    ]);
    const candidates = memories
      .filter(({ status }) => status === 'active')
      .map((memory) => ({ memory, vectors: stored?.get(memory.id) }));
    const evidence = gatherEvidence(query, candidates, { vectors, centre });
    return rank(evidence, { mode, question: !query.path, calibrated: this.embedder.isCalibrated });
  }

  /** What the scope's discussions have in common, from a sample of them. */
  private async centreOf(scope: string, version: string | undefined): Promise<Float32Array | undefined> {
    const known = this.centres.get(scope);
    if (known && known.version === version) return known.centre;
    const model = await this.embedder.modelId();
    if (!model) return undefined;

    const sample = await this.index.vectors(scope, model, {
      filter: { allTags: [SHELF.discussed] },
      limit: CENTRE_SAMPLE,
    });
    const texts = Array.from(sample.values(), ({ text }) => text);
    const centre = sumOf(texts, 1 / (texts.length + CENTRE_SHRINKAGE));
    if (version) this.centres.set(scope, { version, centre });
    return centre;
  }
}

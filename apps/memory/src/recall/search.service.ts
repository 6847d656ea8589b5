import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { isLesson, type Lesson, type RecallMode, type RecallQuery } from '@precedent/contracts';
import { SearchIndex, type Filter } from '@precedent/search-index';
import { Embedder } from '../embedding/embedder.service.js';
import { embeddedTexts, memoryDocument } from '../indexing/documents.js';
import { Indexer } from '../indexing/indexer.service.js';
import { SHELF } from '../indexing/tags.js';
import { MemoryStore } from '../store/memory.store.js';
import { candidateOf, measureCandidates, type Candidate } from './measures.js';
import { QueryCache, type Embeddings, type Key, type Ranking } from './query-cache.js';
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
  /** Queries about one change meet the same memories again and again. Null for one that is not active. */
  readonly met: Map<string, Candidate | null>;
}

/** Search within one scope. It finds active memories only, and takes their text from the records. */
@Injectable()
export class SearchService {
  private readonly centres = new Map<string, { version: string; centre: Float32Array | undefined }>();

  constructor(
    private readonly indexer: Indexer,
    private readonly index: SearchIndex,
    private readonly store: MemoryStore,
    private readonly embedder: Embedder,
    private readonly cache: QueryCache,
  ) {}

  /** One result for each query. `byMeaning` is false when there were only keywords to go by. */
  search(
    scope: string,
    queries: readonly RecallQuery[],
    { limit, mode, among }: SearchOptions,
  ): Promise<{ results: Found[]; byMeaning: boolean; notices: string[] }> {
    return this.indexer.whenReady(scope, async ({ size, version, notices }) => {
      if (size === 0)
        return { results: queries.map(() => ({ memories: [], rejections: [] })), byMeaning: false, notices };
      const model = mode === 'keyword' ? undefined : await this.embedder.expectedId();
      // Every write to a memory changes the version, whichever process makes it.
      const terms = JSON.stringify([scope, version, model, this.embedder.isCalibrated, mode, limit, among]);
      const keys = version ? queries.map(({ path, symbol = '', hunk }) => [terms, path, symbol, hunk]) : [];
      const rankings = await this.cache.known(keys);
      const embed = model ? this.embedderFor(scope, model) : undefined;
      const plans = await Promise.all(
        queries.map(async (asked, at) => {
          const known = rankings[at];
          if (known) return { known };
          const query = await queryOf(asked);
          // Not awaited: the model embeds the later queries while the earlier ones are searched.
          return { key: keys[at], query, embedding: embed?.(query) };
        }),
      );

      const met = new Map<string, Candidate | null>();
      const results: Found[] = [];
      const fresh: [Key, Ranking][] = [];
      let byMeaning = model !== undefined;
      for (const plan of plans) {
        if (plan.known) {
          results.push(await this.reread(scope, plan.known));
          continue;
        }
        // An embedded index blocks, and the rest of a review would otherwise wait for every query.
        const [embeddings] = await Promise.all([plan.embedding, setImmediate()]);
        byMeaning &&= embeddings !== undefined;
        const centre = embeddings && (await this.centreOf(scope, version));
        const setting = {
          scope,
          limit,
          mode,
          centre,
          met,
          size: among?.length ?? size,
          within: { ids: among },
        };
        const found = bestOf(await this.ranked(plan.query, embeddings, setting), limit);
        if (plan.key && (embeddings || !model)) fresh.push([plan.key, rankingOf(found)]);
        results.push(found);
      }
      await this.cache.keep(fresh);
      return { results, byMeaning, notices: [...new Set([...this.embedder.notices(), ...notices])] };
    });
  }

  /** The other lessons that are near enough in wording to say the same, or the opposite. Nearest first. */
  neighbours(scope: string, lesson: Lesson, limit: number): Promise<Lesson[]> {
    return this.indexer.whenReady(scope, async ({ size }) => {
      if (size === 0) return [];
      const query = questionOf(embeddedTexts(memoryDocument(lesson)).text);
      const ranked = await this.ranked(query, await this.embedder.embedEach(textsToEmbed(query.texts)), {
        scope,
        limit,
        mode: 'fused',
        met: new Map(),
        size,
        within: { allTags: [SHELF.lesson] },
      });
      const lessons = ranked.map(({ memory }) => memory).filter(isLesson);
      return lessons.filter(({ id }) => id !== lesson.id).slice(0, limit);
    });
  }

  /** A question may quote a memory, so its vector is not kept. */
  private embedderFor(scope: string, model: string): (query: Query) => Promise<Embeddings | undefined> {
    const embedCode = this.cache.embedderFor(scope, model);
    return ({ path, texts }) => (path ? embedCode(texts) : this.embedder.embedEach(textsToEmbed(texts)));
  }

  private async reread(scope: string, ranking: Ranking): Promise<Found> {
    const read = async (hits: Ranking['memories']): Promise<Scored[]> => {
      const ids = hits.map(({ id }) => id);
      const memories = await this.store.getMany(scope, ids);
      return hits.flatMap(({ id, score }) => {
        const memory = memories.find((each) => each.id === id);
        return memory?.status === 'active' ? { memory, score } : [];
      });
    };
    return { memories: await read(ranking.memories), rejections: await read(ranking.rejections) };
  }

  private async ranked(
    query: Query,
    embeddings: Embeddings | undefined,
    { scope, limit, mode, size, within, centre, met }: Setting,
  ): Promise<Scored[]> {
    if (!query.texts.gist.trim()) return [];
    const vectors = vectorsOf(query.texts, embeddings);
    const searches = searchesFor({ query, vectors, centre, keywords: mode !== 'dense', limit, size, within });
    const ids = [...new Set((await this.index.search(scope, searches)).flat().map(({ id }) => id))];
    if (ids.length === 0) return [];

    // The text always comes from the records, so a stale entry cannot bring back what was forgotten.
    const unmet = ids.filter((id) => !met.has(id));
    const [memories, stored] = await Promise.all([
      this.store.getMany(scope, unmet),
      vectors && this.index.vectors(scope, vectors.model, { filter: { ids: unmet }, limit: ids.length }),
    ]);
    for (const id of unmet) met.set(id, null);
    for (const memory of memories.filter(({ status }) => status === 'active'))
      met.set(memory.id, candidateOf(memory, stored?.get(memory.id)));
    const candidates = ids.flatMap((id) => met.get(id) ?? []);
    const measures = measureCandidates(query, candidates, { vectors, centre });
    return rank(measures, { mode, question: !query.path, calibrated: this.embedder.isCalibrated });
  }

  /** What the scope's discussions have in common, from a sample of them. */
  private async centreOf(scope: string, version: string | undefined): Promise<Float32Array | undefined> {
    const known = this.centres.get(scope);
    if (known && known.version === version) return known.centre;
    const model = await this.embedder.expectedId();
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

function bestOf(ranked: readonly Scored[], limit: number): Found {
  const rejections = ranked.filter(({ memory }) => memory.kind === 'rejection');
  return { memories: ranked.slice(0, limit), rejections: rejections.slice(0, REJECTIONS) };
}

function rankingOf({ memories, rejections }: Found): Ranking {
  const hitOf = ({ memory, score }: Scored): Ranking['memories'][number] => ({ id: memory.id, score });
  return { memories: memories.map(hitOf), rejections: rejections.map(hitOf) };
}

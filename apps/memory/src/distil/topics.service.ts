import { Injectable } from '@nestjs/common';
import { isForFinder, repeatsRuleFile, type Lesson, type MemoryRecord } from '@precedent/contracts';
import { SearchIndex } from '@precedent/search-index';
import { Embedder } from '../embedding/embedder.service.js';
import { Indexer } from '../indexing/indexer.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { inReadingOrder } from './backlog.js';
import { charactersOf } from './for-model.js';
import { byTopic, centreOf, nearest, type BatchLimit } from './topics.js';

/** Room for about sixty lessons beside a full batch, and less beside one that was halved to fit a model. */
const KNOWN_CHARACTERS = { least: 6000, perItem: 600 };

/** Finds what belongs together, by the vectors that the index holds already. */
@Injectable()
export class TopicsService {
  constructor(
    private readonly store: MemoryStore,
    private readonly indexer: Indexer,
    private readonly index: SearchIndex,
    private readonly embedder: Embedder,
  ) {}

  /** The ids of each batch, oldest first. */
  async batches(scope: string, memories: readonly MemoryRecord[], limit: BatchLimit): Promise<string[][]> {
    const vectors = await this.vectorsOf(
      scope,
      memories.map(({ id }) => id),
    );
    // With no vectors, the file is the best sign of a topic.
    const fileOf = (memory: MemoryRecord): string =>
      memory.kind === 'document' ? memory.document : (memory.path ?? '');
    const items = inReadingOrder(memories)
      .sort((a, b) => fileOf(a).localeCompare(fileOf(b), 'en'))
      .map((memory) => ({ memory, characters: charactersOf(memory), vector: vectors.get(memory.id) }));
    return byTopic(items, limit).map((batch) =>
      inReadingOrder(batch.map(({ memory }) => memory)).map(({ id }) => id),
    );
  }

  /** The lessons that this material is likeliest to bear out. */
  async lessonsNear(scope: string, material: readonly MemoryRecord[]): Promise<Lesson[]> {
    if (material.length === 0) return [];
    const lessons = inReadingOrder((await this.store.lessons(scope)).filter(maySupport)).reverse();
    // A proposed lesson is not in the index, so its material stands for it.
    const idsOf = ({ id, status, wordedFrom }: Lesson): string[] => (status === 'active' ? [id] : wordedFrom);
    const vectors = await this.vectorsOf(scope, [...material.map(({ id }) => id), ...lessons.flatMap(idsOf)]);
    const candidates = lessons.map((lesson) => ({
      lesson,
      characters: charactersOf(lesson),
      vector: centreOf(idsOf(lesson).map((id) => ({ vector: vectors.get(id) }))),
    }));
    const targets = material.map(({ id }) => ({ vector: vectors.get(id) }));
    const room = KNOWN_CHARACTERS.least + KNOWN_CHARACTERS.perItem * material.length;
    return inReadingOrder(nearest(candidates, targets, room).map(({ lesson }) => lesson));
  }

  private async vectorsOf(scope: string, ids: string[]): Promise<Map<string, Float32Array>> {
    const model = ids.length > 1 ? await this.embedder.expectedId() : undefined;
    if (!model) return new Map();
    const stored = await this.indexer.whenReady(scope, () =>
      this.index.vectors(scope, model, { filter: { ids }, limit: ids.length }),
    );
    return new Map(Array.from(stored, ([id, { text }]) => [id, text]));
  }
}

/** Never one that reviews are kept from, since its words could pass into one that they get. */
function maySupport(lesson: Lesson): boolean {
  const stands = lesson.status === 'active' || lesson.status === 'proposed';
  return stands && isForFinder(lesson) && !repeatsRuleFile(lesson);
}

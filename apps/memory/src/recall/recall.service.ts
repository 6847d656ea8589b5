import { Injectable } from '@nestjs/common';
import {
  isErased,
  isLesson,
  type InputOf,
  type OutputOf,
  type Recall,
  type RecalledMemory,
} from '@precedent/contracts';
import { Patterns } from '../people/patterns.service.js';
import { Retriever, type Scored } from '../retrieval/retriever.service.js';
import { Sharing } from '../scopes/sharing.service.js';
import { wholeOf } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { present } from '../store/present.js';
import { folded } from './folding.js';

/** Folding drops some hits, so more are sought than were asked for. */
const SPARE = 10;
const REJECTIONS = 3;

interface Heard {
  readonly memories: RecalledMemory[];
  readonly rejections: RecalledMemory[];
}

type Request = InputOf<typeof Recall>;

/** Three angles side by side: what the code touches, what the team rejected, and who wrote it. */
@Injectable()
export class RecallService {
  constructor(
    private readonly retriever: Retriever,
    private readonly store: MemoryStore,
    private readonly sharing: Sharing,
    private readonly patterns: Patterns,
  ) {}

  async recall(request: Request): Promise<OutputOf<typeof Recall>> {
    const { scope, queries, limit, author } = request;
    const gifts = await this.sharing.giftsTo(scope);
    const [patterns, ...sources] = await Promise.all([
      this.patterns.forReview(scope, author),
      this.search(request, scope),
      ...gifts.map(({ giver, ids }) => this.search(request, giver, ids)),
    ]);
    const results = queries.map(({ id }, at) => {
      const heard = sources.flatMap((source) => source.heard[at] ?? []);
      return {
        id,
        memories: folded(heard.flatMap(({ memories }) => memories)).slice(0, limit),
        rejections: folded(heard.flatMap(({ rejections }) => rejections)).slice(0, REJECTIONS),
      };
    });
    return { results, patterns, notices: [...new Set(sources.flatMap(({ notices }) => notices))] };
  }

  private async search(
    { queries, limit, mode }: Request,
    scope: string,
    among?: readonly string[],
  ): Promise<{ heard: Heard[]; notices: string[] }> {
    if (queries.length === 0) return { heard: [], notices: [] };
    const { results, notices } = await this.retriever.search(scope, queries, {
      limit: limit + SPARE,
      mode,
      among,
    });
    const word = async (hits: readonly Scored[]): Promise<RecalledMemory[]> => {
      const current = (await Promise.all(hits.map((hit) => this.upToDate(scope, hit)))).flat();
      const allowed = current.filter(({ memory }) => among?.includes(memory.id) ?? true);
      const wholes = Map.groupBy(allowed, ({ memory }) => wholeOf(memory));
      return [...wholes.values()]
        .flatMap((units) => units.slice(0, 1))
        .map(({ memory, score }) => ({ ...present(scope, memory), score }));
    };
    const heard: Heard[] = [];
    for (const { memories, rejections } of results) {
      heard.push({ memories: await word(memories), rejections: await word(rejections) });
    }
    return { heard, notices };
  }

  /** Material whose lessons no longer hold would bring them back. It gives way to what superseded them. */
  private async upToDate(scope: string, hit: Scored): Promise<Scored[]> {
    const { memory, score } = hit;
    // A verdict that has lost its finding's words tells a reader nothing.
    if (isErased(memory)) return [];
    if (isLesson(memory) || memory.lessons.length === 0) return [hit];
    const lessons = await Promise.all(memory.lessons.map((id) => this.store.follow(scope, id, 'merged')));
    if (lessons.every((lesson) => !lesson || lesson.status === 'active')) return [hit];
    const successors = await Promise.all(
      memory.lessons.map((id) => this.store.follow(scope, id, 'merged', 'superseded')),
    );
    return successors.flatMap((lesson) => (lesson?.status === 'active' ? { memory: lesson, score } : []));
  }
}

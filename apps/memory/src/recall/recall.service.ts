import { Injectable } from '@nestjs/common';
import {
  isErased,
  isLesson,
  type InputOf,
  type OutputOf,
  type Recall,
  type RecalledMemory,
} from '@precedent/contracts';
import { AuthorPatternsService } from '../people/author-patterns.service.js';
import { SharingService } from '../scopes/sharing.service.js';
import { wholeOf } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { present } from '../store/present.js';
import { bestHits, distinctHits } from './distinct-hits.js';
import { isCloseMatch } from './ranking.js';
import { SearchService, type Scored } from './search.service.js';

/** A lesson and its material count as one hit, so more are sought than were asked for. */
const SPARE = 10;
const REJECTIONS = 3;

interface QueryHits {
  readonly memories: RecalledMemory[];
  readonly rejections: RecalledMemory[];
}

type Request = InputOf<typeof Recall>;

/** Recalls what bears on some code: memories, rejections and its author's patterns. */
@Injectable()
export class RecallService {
  constructor(
    private readonly searchService: SearchService,
    private readonly store: MemoryStore,
    private readonly sharing: SharingService,
    private readonly patterns: AuthorPatternsService,
  ) {}

  async recall(request: Request): Promise<OutputOf<typeof Recall>> {
    const { scope, queries, author } = request;
    const shares = await this.sharing.sharedWith(scope);
    const [patterns, ...sources] = await Promise.all([
      this.patterns.forReview(scope, author),
      this.search(request, scope),
      ...shares.map(({ owner, ids }) => this.search(request, owner, ids)),
    ]);
    const results = queries.map(({ id }, at) => {
      const found = sources.flatMap((source) => source.found[at] ?? []);
      return {
        id,
        memories: bestHits(
          found.flatMap(({ memories }) => memories),
          request,
        ),
        rejections: distinctHits(found.flatMap(({ rejections }) => rejections)).slice(0, REJECTIONS),
      };
    });
    return { results, patterns, notices: [...new Set(sources.flatMap(({ notices }) => notices))] };
  }

  private async search(
    { queries, limit, mode, apart }: Request,
    scope: string,
    among?: readonly string[],
  ): Promise<{ found: QueryHits[]; notices: string[] }> {
    if (queries.length === 0) return { found: [], notices: [] };
    const { results, byMeaning, notices } = await this.searchService.search(scope, queries, {
      limit: limit * (apart ? 2 : 1) + SPARE,
      mode,
      among,
    });
    const presentAll = async (hits: readonly Scored[]): Promise<RecalledMemory[]> => {
      const current = (await Promise.all(hits.map((hit) => this.upToDate(scope, hit)))).flat();
      const allowed = current.filter(({ memory }) => among?.includes(memory.id) ?? true);
      const wholes = Map.groupBy(allowed, ({ memory }) => wholeOf(memory));
      return [...wholes.values()]
        .flatMap((units) => units.slice(0, 1))
        .map((hit) => ({
          ...present(scope, hit.memory),
          score: hit.score,
          isClose: isCloseMatch(hit, byMeaning),
        }));
    };
    const found: QueryHits[] = [];
    for (const { memories, rejections } of results) {
      found.push({ memories: await presentAll(memories), rejections: await presentAll(rejections) });
    }
    return { found, notices };
  }

  /** Material whose lessons no longer hold would bring them back. It gives way to what superseded them. */
  private async upToDate(scope: string, hit: Scored): Promise<Scored[]> {
    const { memory, score } = hit;
    // A verdict that has lost its finding's words tells a reader nothing.
    if (isErased(memory)) return [];
    if (isLesson(memory) || memory.lessons.length === 0) return [hit];
    const lessons = await Promise.all(memory.lessons.map((id) => this.store.follow(scope, id, 'merged')));
    if (lessons.every((lesson) => !lesson || ['active', 'proposed'].includes(lesson.status))) return [hit];
    const successors = await Promise.all(
      memory.lessons.map((id) => this.store.follow(scope, id, 'merged', 'superseded')),
    );
    return successors.flatMap((lesson) => (lesson?.status === 'active' ? { memory: lesson, score } : []));
  }
}

import { Injectable } from '@nestjs/common';
import {
  isLesson,
  type GetLessonPairs,
  type InputOf,
  type Lesson,
  type OutputOf,
  type RelatedPair,
  type StoreRelations,
} from '@precedent/contracts';
import { bookkeeping } from '../life-cycle/transitions.js';
import { SearchService } from '../recall/search.service.js';
import { SharingService } from '../scopes/sharing.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { isVerdict } from '../store/verdict-record.js';
import { MemoryWriter } from '../writing/memory.writer.js';
import { awaitsRelating } from './backlog.js';
import { knownLesson } from './for-model.js';
import { draftsFor } from './relation-drafts.js';
import { versionOf } from './rewording.js';

const NEIGHBOURS = 4;
/** More are looked at, since some belong to a later batch. */
const CANDIDATES = 12;

/** Pairs new lessons with their nearest. Once a model has related a pair, duplicates merge and the newer of two that contradict stands. */
@Injectable()
export class RelationsService {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly searchService: SearchService,
    private readonly sharing: SharingService,
  ) {}

  /** A lesson of a later batch is left out. It meets these when its turn comes, so no pair is asked about twice. */
  async pairs({ scope, ids }: InputOf<typeof GetLessonPairs>): Promise<OutputOf<typeof GetLessonPairs>> {
    const batch = (await this.store.getMany(scope, ids)).filter(awaitsRelating);
    const pairs = new Map<string, [Lesson, Lesson]>();
    for (const lesson of batch) {
      const near = await this.searchService.neighbours(scope, lesson, CANDIDATES);
      const due = near.filter((other) => !isVerdict(other) && (other.distilled || ids.includes(other.id)));
      for (const other of due.slice(0, NEIGHBOURS))
        pairs.set([lesson.id, other.id].sort().join(), [lesson, other]);
    }
    const lessons = new Map([...pairs.values()].flat().map((lesson) => [lesson.id, lesson]));
    return {
      ids: batch.map(({ id }) => id),
      lessons: Array.from(lessons.values(), knownLesson),
      pairs: Array.from(pairs.values(), ([one, other]) => [one.id, other.id]),
    };
  }

  async storeRelations({
    scope,
    ids,
    answer,
  }: InputOf<typeof StoreRelations>): Promise<OutputOf<typeof StoreRelations>> {
    const { relations = [], model = '' } = answer ?? {};
    const counts = { merged: 0, superseded: 0 };
    const related = new Set(ids);
    // Duplicates merge first, so that all of their dates count when two lessons contradict. Words change last.
    for (const step of ['same', 'contradicts', 'overlaps']) {
      for (const judged of relations.filter(({ relation }) => relation === step)) {
        if (!(await this.apply(scope, judged, model))) continue;
        counts[step === 'contradicts' ? 'superseded' : 'merged'] += 1;
        // The new words say only what the two did, so they are not related again.
        if (step === 'overlaps') for (const { id } of judged.pair) related.add(id);
      }
    }
    const marks = [...related].map((id) => bookkeeping(id, (memory) => ({ ...memory, distilled: true })));
    await this.writer.saveAll(scope, marks);
    return counts;
  }

  /** Answers whether one lesson gave way to the other. */
  private async apply(scope: string, judged: RelatedPair, model: string): Promise<boolean> {
    const { pair, relation } = judged;
    const current = await Promise.all(pair.map(({ id }) => this.store.follow(scope, id, 'merged')));
    const [one, other] = current
      .filter((memory) => memory?.status === 'active')
      .filter((memory) => memory !== undefined)
      .filter(isLesson);
    if (!one || !other || one.id === other.id) return false;
    // Words that were written for these two would drop whatever either has gained since.
    const isAsShown = versionOf(one) === pair[0].version && versionOf(other) === pair[1].version;
    if (relation === 'overlaps' && !isAsShown) return false;
    const shared: Lesson[] = [];
    for (const lesson of [one, other]) if (await this.sharing.isShared(scope, lesson.id)) shared.push(lesson);
    const drafts = draftsFor(judged, one, other, model, shared);
    await this.writer.saveAll(scope, drafts);
    return drafts.length > 0;
  }
}

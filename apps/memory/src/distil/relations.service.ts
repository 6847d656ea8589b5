import { Injectable } from '@nestjs/common';
import {
  isLesson,
  type GetLessonPairs,
  type InputOf,
  type Lesson,
  type Memory,
  type OutputOf,
  type StoreRelations,
} from '@precedent/contracts';
import { bookkeeping } from '../life-cycle/transitions.js';
import { SearchService } from '../recall/search.service.js';
import { IgnoredFiles } from '../scopes/ignored-files.js';
import { SharingService } from '../scopes/sharing.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { isVerdict } from '../store/verdict-record.js';
import { MemoryWriter } from '../writing/memory.writer.js';
import { awaitsRelating, forModel } from './backlog.js';
import { draftsFor } from './relation-drafts.js';

const NEIGHBOURS = 4;

type Related = InputOf<typeof StoreRelations>['relations'][number];

/** Pairs new lessons with their nearest. Once a model has related a pair, duplicates merge and the newer of two that contradict stands. */
@Injectable()
export class RelationsService {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly searchService: SearchService,
    private readonly sharing: SharingService,
  ) {}

  async pairs({
    scope,
    ignore,
    ids,
  }: InputOf<typeof GetLessonPairs>): Promise<OutputOf<typeof GetLessonPairs>> {
    const ignored = new IgnoredFiles(ignore);
    const show = (lesson: Lesson): Memory => ignored.withoutCode(forModel(lesson));
    const lessons = (await this.store.getMany(scope, ids)).filter(awaitsRelating);
    const pairs = new Map<string, [Memory, Memory]>();
    for (const lesson of lessons) {
      for (const other of await this.searchService.neighbours(scope, lesson, NEIGHBOURS)) {
        if (!isVerdict(other)) pairs.set([lesson.id, other.id].sort().join(), [show(lesson), show(other)]);
      }
    }
    return { ids: lessons.map(({ id }) => id), pairs: [...pairs.values()] };
  }

  async storeRelations({
    scope,
    ids,
    relations,
  }: InputOf<typeof StoreRelations>): Promise<OutputOf<typeof StoreRelations>> {
    const counts = { merged: 0, superseded: 0 };
    // Duplicates merge first, so that all of their dates count when two lessons contradict.
    for (const related of relations.filter(({ relation }) => relation === 'same'))
      if (await this.apply(scope, related)) counts.merged += 1;
    for (const related of relations.filter(({ relation }) => relation === 'contradicts'))
      if (await this.apply(scope, related)) counts.superseded += 1;
    const marks = ids.map((id) => bookkeeping(id, (memory) => ({ ...memory, distilled: true })));
    await this.writer.saveAll(scope, marks);
    return counts;
  }

  /** Answers whether one lesson gave way to the other. */
  private async apply(scope: string, { pair, relation, model }: Related): Promise<boolean> {
    const current = await Promise.all(pair.map((id) => this.store.follow(scope, id, 'merged')));
    const [one, other] = current
      .filter((memory) => memory?.status === 'active')
      .filter((memory) => memory !== undefined)
      .filter(isLesson);
    if (!one || !other || one.id === other.id) return false;
    const shared: Lesson[] = [];
    for (const lesson of [one, other]) if (await this.sharing.isShared(scope, lesson.id)) shared.push(lesson);
    const drafts = draftsFor(relation, one, other, model, shared);
    await this.writer.saveAll(scope, drafts);
    return drafts.length > 0;
  }
}

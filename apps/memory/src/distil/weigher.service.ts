import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  isLesson,
  PATIENTLY,
  RelateLessons,
  type Lesson,
  type Memory,
  type Relation,
} from '@precedent/contracts';
import { bookkeeping } from '../life-cycle/transitions.js';
import { Retriever } from '../retrieval/retriever.service.js';
import { Sharing } from '../scopes/sharing.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../store/memory.writer.js';
import { isVerdict } from '../verdicts/verdict-record.js';
import { awaitsWeighing, forModel } from './backlog.js';
import type { Run } from './run.js';
import { draftsFor } from './weighing.js';

const NEIGHBOURS = 4;

/** Has a model weigh new lessons against their nearest, so that twins merge and the newer of two rivals stands. */
@Injectable()
export class Weigher {
  constructor(
    private readonly bus: Bus,
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly retriever: Retriever,
    private readonly sharing: Sharing,
  ) {}

  async weigh(run: Run, batch: readonly Lesson[]): Promise<void> {
    const { scope } = run;
    const lessons = (
      await this.store.getMany(
        scope,
        batch.map(({ id }) => id),
      )
    ).filter(awaitsWeighing);
    const pairs = await this.pairsFor(scope, lessons);
    if (pairs.length > 0) {
      const show = (lesson: Lesson): Promise<Memory> => run.ignored.withoutCode(forModel(lesson));
      const shown: [Memory, Memory][] = [];
      for (const [one, other] of pairs) shown.push([await show(one), await show(other)]);
      const { relations, model, usage } = await this.bus.request(
        RelateLessons,
        { scope, pairs: shown, costUsd: run.allowance() },
        PATIENTLY,
      );
      run.spend(usage);
      // Twins first, so that a lesson meets its rival with all of its dates.
      for (const relation of ['same', 'contradicts'] as const) {
        for (const pair of pairs.filter((_, at) => relations[at] === relation))
          await this.settle(run, relation, pair, model);
      }
    }
    const marks = lessons.map(({ id }) => bookkeeping(id, (memory) => ({ ...memory, distilled: true })));
    await this.writer.saveAll(scope, marks);
  }

  private async pairsFor(scope: string, lessons: readonly Lesson[]): Promise<[Lesson, Lesson][]> {
    const pairs = new Map<string, [Lesson, Lesson]>();
    for (const lesson of lessons) {
      for (const other of await this.retriever.neighbours(scope, lesson, NEIGHBOURS)) {
        if (!isVerdict(other)) pairs.set([lesson.id, other.id].sort().join(), [lesson, other]);
      }
    }
    return [...pairs.values()];
  }

  private async settle(run: Run, relation: Relation, pair: readonly Lesson[], model: string): Promise<void> {
    const current = await Promise.all(pair.map(({ id }) => this.store.follow(run.scope, id, 'merged')));
    const [one, other] = current
      .filter((memory) => memory?.status === 'active')
      .filter((memory) => memory !== undefined)
      .filter(isLesson);
    if (!one || !other || one.id === other.id) return;
    const shared: Lesson[] = [];
    for (const lesson of [one, other])
      if (await this.sharing.isShared(run.scope, lesson.id)) shared.push(lesson);
    const drafts = draftsFor(relation, one, other, model, shared);
    await this.writer.saveAll(run.scope, drafts);
    if (drafts.length > 0) run.counts[relation === 'same' ? 'merged' : 'superseded'] += 1;
  }
}

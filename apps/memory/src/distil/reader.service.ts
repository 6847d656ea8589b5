import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { DistilLessons, PATIENTLY, type DistilledLesson, type MemoryRecord } from '@precedent/contracts';
import { Tombstones } from '../forgetting/tombstones.store.js';
import { LifeCycle } from '../life-cycle/life-cycle.service.js';
import { bookkeeping, evidenceFrom, SOURCE_DROPPED } from '../life-cycle/transitions.js';
import { LessonDrafts, type Teaching } from '../retain/lesson-drafts.js';
import { wordingId, Wordings } from '../retain/wordings.store.js';
import type { Draft } from '../store/draft.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../store/memory.writer.js';
import { isVerdict } from '../verdicts/verdict-record.js';
import { awaitsReading, forModel } from './backlog.js';
import type { Run } from './run.js';

/** Has a model read one batch of material, and stores the lessons with their evidence. */
@Injectable()
export class Reader {
  constructor(
    private readonly bus: Bus,
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly wordings: Wordings,
    private readonly tombstones: Tombstones,
    private readonly lifeCycle: LifeCycle,
  ) {}

  async read(run: Run, mission: string, batch: readonly MemoryRecord[]): Promise<void> {
    const { scope } = run;
    const material = await this.stillUnread(scope, batch);
    if (material.length === 0) return;
    const question = { scope, mission, material: material.map(forModel), costUsd: run.allowance() };
    const { lessons, model, usage } = await this.bus.request(DistilLessons, question, PATIENTLY);
    run.spend(usage);

    // What was edited or forgotten while the model read it must leave no lesson behind.
    const read = await this.stillUnread(scope, material);
    const drafter = new LessonDrafts(scope, this.store, this.wordings);
    const drafts: Draft[] = [];
    const taught = new Map<string, string[]>();
    for (const lesson of lessons) {
      const sources = read.filter(({ id }) => lesson.sources.includes(id));
      const teaching = sources.length === lesson.sources.length ? teachingOf(lesson, sources) : undefined;
      if (!teaching || (await this.tombstones.has(scope, wordingId(teaching)))) continue;
      const made = await drafter.for(teaching, {
        by: model,
        reason: `Distilled from ${lesson.sources.join(', ')}.`,
      });
      drafts.push(...made);
      for (const id of lesson.sources) taught.set(id, [...(taught.get(id) ?? []), made[0].id]);
    }

    // A thread that has changed may no longer say what it did.
    const unsaid: Draft[] = [];
    for (const memory of read) {
      const before = await Promise.all(memory.lessons.map((id) => this.store.follow(scope, id, 'merged')));
      const stale = before.flatMap((lesson) =>
        lesson && !taught.get(memory.id)?.includes(lesson.id) ? lesson.id : [],
      );
      unsaid.push(
        ...(await this.lifeCycle.orphansOf(scope, [{ ...memory, lessons: stale }], {
          by: model,
          reason: SOURCE_DROPPED,
        })),
      );
    }
    // Marked last, so that a crash repeats the reading and loses nothing.
    const marks = read.map(({ id }) =>
      bookkeeping(id, (memory) => ({ ...memory, distilled: true, lessons: [...new Set(taught.get(id))] })),
    );
    const { outcomes } = await this.writer.saveAll(scope, [...unsaid, ...drafts, ...marks]);
    run.counts.learned += outcomes.filter((outcome) => outcome === 'added').length;
  }

  private async stillUnread(scope: string, batch: readonly MemoryRecord[]): Promise<MemoryRecord[]> {
    const now = await this.store.getMany(
      scope,
      batch.map(({ id }) => id),
    );
    const changes = new Map(batch.map(({ id, history }) => [id, history.length]));
    return now.filter((memory) => awaitsReading(memory) && memory.history.length === changes.get(memory.id));
  }
}

/** Dates, links and pull request numbers come from the sources, so a model cannot get them wrong. */
function teachingOf(
  { sources: ids, ...words }: DistilledLesson,
  sources: readonly MemoryRecord[],
): Teaching | undefined {
  const [first] = sources.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt));
  // An accepted finding turns nothing down.
  if (!first || (words.kind === 'rejection' && sources.every(isVerdict))) return undefined;
  const { pr, url, createdAt } = first;
  const folder = first.kind === 'document' ? first.path : undefined;
  return {
    ...words,
    path: words.path ?? folder,
    pr,
    url,
    createdAt,
    evidence: sources.map(evidenceFrom),
    wordedFrom: ids,
  };
}

import { Injectable } from '@nestjs/common';
import type {
  DistilledLesson,
  GetUnreadMaterial,
  InputOf,
  MemoryRecord,
  OutputOf,
  StoreLessons,
} from '@precedent/contracts';
import { TombstonesStore } from '../forgetting/tombstones.store.js';
import { LifeCycleService } from '../life-cycle/life-cycle.service.js';
import { bookkeeping, evidenceFrom, SOURCE_DROPPED } from '../life-cycle/transitions.js';
import { LessonDrafts, type Teaching } from '../retain/lesson-drafts.js';
import { IgnoredFiles } from '../scopes/ignored-files.js';
import { ScopeSettingsStore } from '../scopes/scope-settings.store.js';
import type { Draft } from '../store/draft.js';
import { MemoryStore } from '../store/memory.store.js';
import { isVerdict } from '../store/verdict-record.js';
import { wordingId, WordingsStore } from '../store/wordings.store.js';
import { MemoryWriter } from '../writing/memory.writer.js';
import { awaitsReading, forModel } from './backlog.js';

type Versions = InputOf<typeof StoreLessons>['versions'];

/** Hands out the material that no model has read, and stores the lessons from it with their evidence. */
@Injectable()
export class MaterialService {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly settings: ScopeSettingsStore,
    private readonly wordings: WordingsStore,
    private readonly tombstones: TombstonesStore,
    private readonly lifeCycle: LifeCycleService,
  ) {}

  async unread({
    scope,
    ignore,
    ids,
  }: InputOf<typeof GetUnreadMaterial>): Promise<OutputOf<typeof GetUnreadMaterial>> {
    const unread = new IgnoredFiles(ignore)
      .leaveOut(await this.store.getMany(scope, ids))
      .filter(awaitsReading);
    return {
      mission: (await this.settings.get(scope)).mission,
      material: unread.map(forModel),
      versions: unread.map(({ id, history }) => ({ id, version: history.length })),
    };
  }

  async storeLessons({
    scope,
    versions,
    lessons,
    model,
  }: InputOf<typeof StoreLessons>): Promise<OutputOf<typeof StoreLessons>> {
    // What was edited or forgotten while the model read it must leave no lesson behind.
    const read = await this.unchanged(scope, versions);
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
    return { learned: outcomes.filter((outcome) => outcome === 'added').length };
  }

  private async unchanged(scope: string, versions: Versions): Promise<MemoryRecord[]> {
    const before = new Map(versions.map(({ id, version }) => [id, version]));
    const now = await this.store.getMany(scope, [...before.keys()]);
    return now.filter((memory) => awaitsReading(memory) && memory.history.length === before.get(memory.id));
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

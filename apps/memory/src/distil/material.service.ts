import { Injectable } from '@nestjs/common';
import {
  isLesson,
  type DistilledLesson,
  type LessonDoubt,
  type GetUnreadMaterial,
  type InputOf,
  type Lesson,
  type LessonVersion,
  type MemoryRecord,
  type OutputOf,
  type StoreLessons,
} from '@precedent/contracts';
import { TombstonesStore } from '../forgetting/tombstones.store.js';
import { LifeCycleService } from '../life-cycle/life-cycle.service.js';
import {
  bookkeeping,
  confirm,
  evidenceFrom,
  SOURCE_DROPPED,
  wasDismissed,
} from '../life-cycle/transitions.js';
import { LessonDrafts, type Teaching } from '../retain/lesson-drafts.js';
import { IgnoredFiles } from '../scopes/ignored-files.js';
import { ScopeSettingsStore } from '../scopes/scope-settings.store.js';
import type { Draft } from '../store/draft.js';
import { MemoryStore } from '../store/memory.store.js';
import { isVerdict } from '../store/verdict-record.js';
import { wordingId, WordingsStore } from '../store/wordings.store.js';
import { MemoryWriter } from '../writing/memory.writer.js';
import { awaitsReading } from './backlog.js';
import { knownLesson, materialOf } from './for-model.js';
import { versionOf } from './rewording.js';
import { supportDrafts, widens } from './support-drafts.js';
import { TopicsService } from './topics.service.js';

type Versions = InputOf<typeof StoreLessons>['versions'];

/** What a teacher reads in the history of a proposed lesson. */
const DOUBTS: Record<LessonDoubt, string> = {
  contested: 'People disagreed about it.',
  'only-a-question': 'It was only asked as a question.',
  'only-the-author': "Only the pull request's author said it.",
  'not-followed': 'The code was merged without it.',
};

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
    private readonly topics: TopicsService,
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
      material: materialOf(unread),
      known: (await this.topics.lessonsNear(scope, unread)).map(knownLesson),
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
    const unchanged = await this.unchanged(scope, versions);
    const drafter = new LessonDrafts(scope, this.store, this.wordings);
    const drafts: Draft[] = [];
    const taught = new Map<string, string[]>();
    const widened = new Set<string>();
    const readAgain = new Set<string>();
    for (const lesson of lessons) {
      const sources = unchanged.filter(({ id }) => lesson.sources.includes(id));
      const known = lesson.supports && (await this.asShown(scope, lesson.supports));
      if (sources.length < lesson.sources.length || (lesson.supports && !known)) {
        for (const id of lesson.sources) readAgain.add(id);
        continue;
      }
      const teaching = teachingOf(lesson, sources);
      if (!teaching || (await this.tombstones.has(scope, wordingId(teaching)))) continue;
      const doubt = lesson.doubt ? ` ${DOUBTS[lesson.doubt]}` : '';
      const note = { by: model, reason: `Distilled from ${lesson.sources.join(', ')}.${doubt}` };

      const dismissed = known ? undefined : await this.dismissedBefore(scope, teaching, sources);
      let made: Draft[];
      if (dismissed) {
        made = [confirm(dismissed.id, teaching.evidence, note)];
      } else if (known && (!teaching.text || teaching.text === known.text)) {
        made = supportDrafts(known, { ...teaching, text: '' }, note);
      } else if (known && !widened.has(known.id) && widens(known, teaching)) {
        widened.add(known.id);
        made = supportDrafts(known, teaching, note);
      } else {
        // Its words may repeat those of the known lesson, and must be forgotten with them.
        const borrowed = known ? [known.id, ...known.wordedFrom] : [];
        const wordedFrom = [...new Set([...teaching.wordedFrom, ...borrowed])];
        made = await drafter.for({ ...teaching, wordedFrom }, note);
      }
      drafts.push(...made);
      const [first] = made;
      if (first) for (const id of lesson.sources) taught.set(id, [...(taught.get(id) ?? []), first.id]);
    }
    const read = unchanged.filter(({ id }) => !readAgain.has(id));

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

  /** A lesson from this same material that a teacher said no to. Other words must not bring it back. */
  private async dismissedBefore(
    scope: string,
    teaching: Teaching,
    sources: readonly MemoryRecord[],
  ): Promise<MemoryRecord | undefined> {
    const earlier = await this.store.getMany(scope, sources[0]?.lessons ?? []);
    const isFromAll = ({ id }: MemoryRecord): boolean => sources.every(({ lessons }) => lessons.includes(id));
    return earlier.find(
      (lesson) => wasDismissed(lesson) && lesson.kind === teaching.kind && isFromAll(lesson),
    );
  }

  private async asShown(scope: string, { id, version }: LessonVersion): Promise<Lesson | undefined> {
    const lesson = await this.store.get(scope, id);
    const stands = lesson?.status === 'active' || lesson?.status === 'proposed';
    return stands && isLesson(lesson) && versionOf(lesson) === version ? lesson : undefined;
  }

  private async unchanged(scope: string, versions: Versions): Promise<MemoryRecord[]> {
    const before = new Map(versions.map(({ id, version }) => [id, version]));
    const now = await this.store.getMany(scope, [...before.keys()]);
    return now.filter((memory) => awaitsReading(memory) && memory.history.length === before.get(memory.id));
  }
}

/** Dates, links and pull request numbers come from the sources, so a model cannot get them wrong. */
function teachingOf(
  { sources: ids, doubt, supports, ...words }: DistilledLesson,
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
    isDoubtful: doubt !== undefined,
  };
}

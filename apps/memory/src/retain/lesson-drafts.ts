import { isLesson, type Evidence, type Lesson } from '@precedent/contracts';
import {
  approve,
  bookkeeping,
  confirm,
  joinEvidence,
  lastSaid,
  lostItsSource,
  restore,
  revision,
} from '../life-cycle/transitions.js';
import { lifeCycleOf, type Draft, type Note } from '../store/draft.js';
import { importedId, memoryId } from '../store/ids.js';
import type { MemoryStore } from '../store/memory.store.js';
import { wordingId, wordingKey, type WordingsStore } from '../store/wordings.store.js';

type Taught = 'kind' | 'text' | 'title' | 'reason' | 'path' | 'code' | 'pr' | 'url' | 'sourceId' | 'by';

/** A lesson as somebody gives it, before it is known whether the team has it already. */
export interface Teaching extends Pick<Lesson, Taught | 'wordedFrom' | 'helper' | 'needsJudgement'> {
  /** Absent when its source has no date. */
  readonly createdAt?: string;
  readonly evidence: readonly Evidence[];
  /** A new lesson then waits as `proposed`. */
  readonly isDoubtful?: boolean;
}

/** Puts a proposed lesson in force, once it is taught without doubt. */
export function settle(id: string, { isDoubtful }: Teaching, { by }: Note): Draft {
  return revision(id, 'confirmed', { by, reason: 'It is no longer in doubt.' }, (memory) =>
    memory.status === 'proposed' && !isDoubtful ? { ...memory, status: 'active' } : undefined,
  );
}

/** Drafts for one batch of teachings, in which the same words are one memory that cites every occasion. */
export class LessonDrafts {
  private readonly born = new Map<string, string>();
  private readonly reworded = new Set<string>();

  constructor(
    private readonly scope: string,
    private readonly store: MemoryStore,
    private readonly wordings: WordingsStore,
  ) {}

  /** The first draft names the lesson. */
  async for(teaching: Teaching, note: Note): Promise<[Draft, ...Draft[]]> {
    const { scope } = this;
    const wording = wordingId(teaching);
    const ownId = teaching.sourceId === undefined ? undefined : importedId(teaching.kind, teaching.sourceId);

    const own = ownId === undefined ? undefined : await this.store.get(scope, ownId);

    if (!own) {
      const unsaved = this.born.get(wordingKey(teaching));
      if (unsaved && unsaved !== ownId)
        return [confirm(unsaved, teaching.evidence, note), settle(unsaved, teaching, note)];
      const duplicate = unsaved ? undefined : await this.wordings.find(scope, teaching);
      if (duplicate && !this.reworded.has(duplicate.id)) return this.repeated(duplicate, teaching, note);
    }
    const id = ownId ?? (await this.freeId(teaching));
    const split = own && isLesson(own) && wordingId(own) !== wording ? await this.leaveBehind(own, note) : [];
    return [await this.bear(id, teaching, note), ...split];
  }

  private async bear(id: string, teaching: Teaching, note: Note): Promise<Draft> {
    this.born.set(wordingKey(teaching), id);
    await this.wordings.point(this.scope, { ...teaching, id });
    return written(id, teaching, note);
  }

  /** When a row is reworded, the other rows and people that gave its old words keep them as a lesson. */
  private async leaveBehind(old: Lesson, note: Note): Promise<Draft[]> {
    this.reworded.add(old.id);
    const evidence = old.evidence.filter(({ memoryId, sourceId }) => !memoryId && sourceId !== old.sourceId);
    const [first] = evidence;
    if (!first) return [];
    const { kind, text, title, reason, path, code } = old;
    const { sourceId, pr, url, by, at: createdAt } = first;
    const teaching = {
      kind,
      text,
      title,
      reason,
      path,
      code,
      sourceId,
      pr,
      url,
      by,
      createdAt,
      evidence,
      wordedFrom: [],
    };
    const id = sourceId === undefined ? await this.freeId(teaching) : importedId(kind, sourceId);
    const moved = bookkeeping(old.id, (memory) =>
      isLesson(memory)
        ? {
            ...memory,
            evidence: memory.evidence.filter((one) => !!one.memoryId || one.sourceId === old.sourceId),
          }
        : memory,
    );
    return [await this.bear(id, teaching, note), moved];
  }

  private async repeated(duplicate: Lesson, teaching: Teaching, note: Note): Promise<[Draft, ...Draft[]]> {
    const { evidence, title, reason, isDoubtful } = teaching;
    const lesson = (await this.store.follow(this.scope, duplicate.id, 'merged')) ?? duplicate;
    const successor = lesson.replacedBy ? await this.store.get(this.scope, lesson.replacedBy) : undefined;
    const isNew = joinEvidence(duplicate.evidence, evidence).length > duplicate.evidence.length;
    // The team may change its mind back. A model then weighs the two again.
    const isLatest = successor && isLesson(successor) && evidence.some(({ at }) => at > lastSaid(successor));
    const revival = restore(
      lesson.id,
      note,
      (memory) =>
        isNew && (!isDoubtful || memory.wasProposed === true) && (lostItsSource(memory) || isLatest === true),
    );
    const revived: Draft = {
      ...revival,
      apply(current) {
        const next = revival.apply(current);
        return next && { ...next, distilled: false };
      },
    };
    // A model's words are kept only where their source is recorded, so that they can be forgotten with it.
    const isByPerson = evidence.every(({ memoryId }) => !memoryId);
    const filled = revision(lesson.id, 'edited', note, (memory) =>
      isByPerson && isLesson(memory)
        ? { ...memory, title: memory.title ?? title, reason: memory.reason ?? reason }
        : memory,
    );
    const settled = isByPerson ? approve(lesson.id, note) : settle(lesson.id, teaching, note);
    return [confirm(lesson.id, evidence, note), revived, settled, filled];
  }

  /** A lesson that has been edited keeps the id of its first words. */
  private async freeId(teaching: Teaching): Promise<string> {
    let id = wordingId(teaching);
    while (await this.store.get(this.scope, id)) id = memoryId(teaching.kind, ['after', id]);
    return id;
  }
}

function written(id: string, { isDoubtful, ...teaching }: Teaching, note: Note): Draft {
  const now = new Date().toISOString();
  return {
    id,
    note: { ...note, action: 'edited' },
    apply(current) {
      const earlier = current && isLesson(current) ? current : undefined;
      const lesson = {
        ...teaching,
        ...lifeCycleOf(current),
        ...(isDoubtful && !current && { status: 'proposed' as const }),
        id,
        text: teaching.text.trim(),
        by: earlier ? earlier.by : teaching.by,
        createdAt: teaching.createdAt ?? earlier?.createdAt ?? now,
        evidence: joinEvidence(earlier?.evidence ?? [], teaching.evidence),
        check: earlier?.check,
        compiled: earlier?.compiled,
      };
      const { kind } = teaching;
      return kind === 'rejection' ? { ...lesson, kind, reach: 'kind' } : { ...lesson, kind };
    },
  };
}

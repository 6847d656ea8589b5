import { Injectable } from '@nestjs/common';
import {
  isLesson,
  PrecedentError,
  type ApproveLesson,
  type EditMemory,
  type InputOf,
  type Lesson,
  type MemoryRecord,
  type SetMemoryStatus,
} from '@precedent/contracts';
import { noteOf, type Draft, type Note } from '../store/draft.js';
import { MemoryStore } from '../store/memory.store.js';
import { WordingsStore } from '../store/wordings.store.js';
import { MemoryWriter, type Revised } from '../writing/memory.writer.js';
import {
  approve,
  dismiss,
  lostItsSource,
  restore,
  retire,
  revision,
  SOURCE_DROPPED,
  wasDismissed,
} from './transitions.js';

type Request = InputOf<typeof SetMemoryStatus>;
type Decision = InputOf<typeof ApproveLesson>;

/** Changes of status that reach further than one memory. */
@Injectable()
export class LifeCycleService {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly wordings: WordingsStore,
  ) {}

  async edit({ scope, id, by, why, ...fields }: InputOf<typeof EditMemory>): Promise<Revised> {
    const known = await this.store.find(scope, id);
    if (!isLesson(known) || (known.kind === 'rejection' && known.verdict)) {
      const message = `${known.id} records what was said, and cannot be edited. Retire or forget it instead.`;
      throw new PrecedentError('invalid-input', message);
    }
    const now = new Date().toISOString();
    const edited = (lesson: Lesson): Lesson => ({
      ...lesson,
      text: fields.text?.trim() ?? lesson.text,
      title: givenOr(fields.title, lesson.title),
      reason: givenOr(fields.reason, lesson.reason),
      path: givenOr(fields.path, lesson.path),
      ...((fields.text?.trim() ?? lesson.text) !== lesson.text && {
        wordedFrom: [],
        affirmedAt: now,
        helper: undefined,
        needsJudgement: undefined,
      }),
    });
    await this.wordings.point(scope, edited(known));
    const note = noteOf(by, why ?? 'Edited on request.');
    return this.writer.save(
      scope,
      revision(known.id, 'edited', note, (current) => (isLesson(current) ? edited(current) : current)),
    );
  }

  async retire({ scope, id, by, why }: Request): Promise<Revised> {
    const [memory, ...parts] = await this.store.findWhole(scope, id);
    const note = noteOf(by, why ?? 'Retired on request.');
    const orphans = await this.orphansOf(scope, [memory, ...parts], note);
    return this.writer.save(
      scope,
      memory.status === 'proposed' ? dismiss(memory.id, note) : retire(memory.id, note),
      ...parts.map((part) => retire(part.id, note)),
      ...orphans,
    );
  }

  async restore({ scope, id, by, why }: Request): Promise<Revised> {
    const [memory, ...parts] = await this.store.findWhole(scope, id);
    const note = noteOf(by, why ?? 'Restored on request.');
    if (memory.status === 'proposed') return this.writer.save(scope, approve(memory.id, note));
    const revivals = await this.revivalsOf(scope, [memory, ...parts], note);
    return this.writer.save(
      scope,
      restore(memory.id, note),
      approve(memory.id, note),
      ...parts.map((part) => restore(part.id, note)),
      ...revivals,
    );
  }

  async approve({ scope, id, by, why }: Decision): Promise<Revised> {
    const memory = await this.store.find(scope, id);
    if (memory.status !== 'proposed' && memory.status !== 'active') throw notProposed(memory, 'restore');
    return this.writer.save(scope, approve(memory.id, noteOf(by, why ?? 'Approved on request.')));
  }

  async dismiss({ scope, id, by, why }: Decision): Promise<Revised> {
    const memory = await this.store.find(scope, id);
    if (memory.status !== 'proposed' && !wasDismissed(memory)) throw notProposed(memory, 'retire');
    return this.writer.save(scope, dismiss(memory.id, noteOf(by, why ?? 'Dismissed on request.')));
  }

  /** Retires the lessons that have no evidence left once this material is gone. */
  async orphansOf(scope: string, dropped: readonly MemoryRecord[], { by }: Note): Promise<Draft[]> {
    const drafts: Draft[] = [];
    for (const lesson of await this.lessonsOf(scope, dropped)) {
      // Accepted findings hold a lesson up only if it came from them.
      const support = lesson.evidence.filter(
        ({ findingId, memoryId = '' }) => !findingId || lesson.wordedFrom.includes(memoryId),
      );
      const sources = await this.store.getMany(
        scope,
        support.flatMap(({ memoryId }) => memoryId ?? []),
      );
      const hasSource = sources.some(
        ({ id, status }) => status === 'active' && !dropped.some((one) => one.id === id),
      );
      if (!hasSource && support.every(({ memoryId }) => memoryId))
        drafts.push(retire(lesson.id, { by, reason: SOURCE_DROPPED }));
    }
    return drafts;
  }

  /** Restores the lessons that retired with this material. */
  async revivalsOf(scope: string, returned: readonly MemoryRecord[], { by }: Note): Promise<Draft[]> {
    const note = { by, reason: 'Its source says it again.' };
    return (await this.lessonsOf(scope, returned)).map(({ id }) => restore(id, note, lostItsSource));
  }

  private async lessonsOf(scope: string, material: readonly MemoryRecord[]): Promise<Lesson[]> {
    const ids = new Set(material.flatMap(({ lessons }) => lessons));
    const found = await Promise.all([...ids].map((id) => this.store.follow(scope, id, 'merged')));
    return found.filter((memory) => memory !== undefined).filter(isLesson);
  }
}

function notProposed({ id, status }: MemoryRecord, command: 'restore' | 'retire'): PrecedentError {
  const advice = command === 'retire' && status !== 'active' ? '' : ` Try: precedent memory ${command} ${id}`;
  return new PrecedentError('conflict', `${id} is ${status}, and not proposed.${advice}`);
}

function givenOr(given: string | undefined, current: string | undefined): string | undefined {
  return given === undefined ? current : given.trim() || undefined;
}

import { Injectable } from '@nestjs/common';
import {
  isLesson,
  PrecedentError,
  type Check,
  type InputOf,
  type Lesson,
  type StoreCheck,
  type StoreCheckSwitch,
} from '@precedent/contracts';
import { revision } from '../life-cycle/transitions.js';
import { noteOf } from '../store/draft.js';
import { checkOf } from '../store/lesson-check.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter, type Revised } from '../writing/memory.writer.js';
import { disable, enable, write } from './check-drafts.js';
import { isOnCheck } from './rejected-checks.js';

/** What people do to checks. */
@Injectable()
export class ChecksService {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
  ) {}

  async set({ scope, id, rule, by, why }: InputOf<typeof StoreCheck>): Promise<Revised> {
    const lesson = await this.lesson(scope, id);
    const revised = await this.writer.save(
      scope,
      write(lesson.id, rule, noteOf(by, why ?? 'Written by hand.')),
    );
    return this.narrowRejections(scope, revised, by);
  }

  async switch({ scope, id, on, by, why }: InputOf<typeof StoreCheckSwitch>): Promise<Revised> {
    const { lesson } = await this.get(scope, id);
    const note = noteOf(by, why ?? `Turned ${on ? 'on' : 'off'} on request.`);
    if (!on) return this.writer.save(scope, disable(lesson.id, note));
    return this.narrowRejections(scope, await this.writer.save(scope, enable(lesson.id, note)), by);
  }

  async get(scope: string, id: string): Promise<{ lesson: Lesson; check: Check }> {
    const lesson = await this.lesson(scope, id);
    const check = checkOf(lesson);
    if (check) return { lesson, check };
    const message = `${lesson.id} has no check. To write one: precedent memory check set ${lesson.id} FILE`;
    throw new PrecedentError('not-found', message);
  }

  /** Narrows the rejections that would withhold all that a check finds, now that it is meant to run. */
  private async narrowRejections(scope: string, revised: Revised, by: string | undefined): Promise<Revised> {
    const { id, status } = revised.memory;
    const blanket = (await this.store.rejections(scope)).filter(
      (rejection) => rejection.reach === 'kind' && isOnCheck(rejection, id),
    );
    const note = noteOf(by, `The check of ${id} was turned on again, so this holds only for its own code.`);
    await this.writer.saveAll(
      scope,
      blanket.map((rejection) =>
        revision(rejection.id, 'edited', note, (memory) =>
          memory.kind === 'rejection' ? { ...memory, reach: 'once' } : undefined,
        ),
      ),
    );
    const notices = [
      ...blanket.map((rejection) => `Rejection ${rejection.id} now holds only for its own code.`),
      ...(status === 'active' ? [] : [`${id} is ${status}, so its check will not run until it is restored.`]),
    ];
    return { ...revised, notices: [...revised.notices, ...notices] };
  }

  private async lesson(scope: string, id: string): Promise<Lesson> {
    const found = await this.store.find(scope, id);
    const memory = (await this.store.follow(scope, found.id, 'merged')) ?? found;
    if (isLesson(memory) && memory.kind !== 'rejection') return memory;
    const message = `${memory.id} is a ${memory.kind}. Only a rule, decision, bug or incident can have a check.`;
    throw new PrecedentError('invalid-input', message);
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  isLesson,
  PrecedentError,
  ValidateChecks,
  type InputOf,
  type Lesson,
  type SetCheck,
  type SwitchCheck,
} from '@precedent/contracts';
import { revision } from '../life-cycle/transitions.js';
import { noteOf } from '../store/draft.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter, type Revised } from '../store/memory.writer.js';
import { disable, enable, write } from './check-drafts.js';
import { checkOf } from './standing.js';
import { isOnCheck } from './stopping.js';

/** What people do to checks. */
@Injectable()
export class ChecksService {
  constructor(
    private readonly bus: Bus,
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
  ) {}

  async set({ scope, id, rule, by, why }: InputOf<typeof SetCheck>): Promise<Revised> {
    const lesson = await this.lesson(scope, id);
    await this.validate(rule);
    const revised = await this.writer.save(
      scope,
      write(lesson.id, rule, noteOf(by, why ?? 'Written by hand.')),
    );
    return this.cleared(scope, revised, by);
  }

  async switch({ scope, id, on, by, why }: InputOf<typeof SwitchCheck>): Promise<Revised> {
    const lesson = await this.lesson(scope, id);
    const check = checkOf(lesson);
    if (!check) {
      const message = `${lesson.id} has no check. To write one: precedent memory check set ${lesson.id} FILE`;
      throw new PrecedentError('not-found', message);
    }
    const note = noteOf(by, why ?? `Turned ${on ? 'on' : 'off'} on request.`);
    if (!on) return this.writer.save(scope, disable(lesson.id, note));
    await this.validate(check.rule);
    return this.cleared(scope, await this.writer.save(scope, enable(lesson.id, note)), by);
  }

  /** Narrows the rejections that would withhold all that a check finds, now that it is meant to run. */
  private async cleared(scope: string, revised: Revised, by: string | undefined): Promise<Revised> {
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

  private async validate(rule: string): Promise<void> {
    const [problem] = (await this.bus.request(ValidateChecks, { rules: [rule] })).problems;
    if (problem) throw new PrecedentError('invalid-input', problem);
  }

  private async lesson(scope: string, id: string): Promise<Lesson> {
    const found = await this.store.find(scope, id);
    const memory = (await this.store.follow(scope, found.id, 'merged')) ?? found;
    if (isLesson(memory) && memory.kind !== 'rejection') return memory;
    const message = `${memory.id} is a ${memory.kind}. Only a rule, decision, bug or incident can have a check.`;
    throw new PrecedentError('invalid-input', message);
  }
}

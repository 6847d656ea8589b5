import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  hasCode,
  isLesson,
  PATIENTLY,
  ProveCheck,
  WriteCheck,
  type Check,
  type Lesson,
  type MemoryRecord,
  type OutputOf,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { forModel } from '../distil/backlog.js';
import type { Run } from '../distil/run.js';
import { bookkeeping } from '../life-cycle/transitions.js';
import type { Draft } from '../store/draft.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../store/memory.writer.js';
import { revise } from './check-drafts.js';
import { basisOf, nextStep, type Step } from './next-step.js';
import { offencesOf, witnessesOf, type Objected } from './offences.js';
import { checkOf, wordsOf } from './standing.js';

const UNTRIED = 'It has not been tried yet.';

interface Task {
  readonly step: Step;
  readonly lesson: Lesson;
  readonly offences: Objected[];
}

/** Has a model write each structural lesson's check, and graph try it. Every step is stored, so any run resumes. */
@Injectable()
export class Compiler {
  constructor(
    private readonly bus: Bus,
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
  ) {}

  /** The ids of the lessons whose check only waits to be tried, and of those that need the model. */
  async backlog(
    run: Run,
    memories: readonly MemoryRecord[],
  ): Promise<{ untried: string[]; unwritten: string[] }> {
    const steps = new Map<string, Step>();
    for (const memory of memories.filter(isLesson)) {
      const task = await this.taskFor(run, memory.id);
      if (task) steps.set(task.lesson.id, task.step);
    }
    const ids = [...steps.keys()];
    return {
      untried: ids.filter((id) => steps.get(id) === 'try'),
      unwritten: ids.filter((id) => steps.get(id) !== 'try'),
    };
  }

  /** Tries a check that waits, and answers whether the model now has to mend it. */
  async retry(run: Run, id: string): Promise<boolean> {
    const task = await this.taskFor(run, id);
    if (task?.step === 'try') await this.try(run, task);
    const next = await this.taskFor(run, id);
    return next !== undefined && next.step !== 'try';
  }

  async compile(run: Run, id: string): Promise<void> {
    for (let round = 0; round < 2; round++) {
      const task = await this.taskFor(run, id);
      if (!task || task.step === 'try') return;
      await this.ask(run, task);
      if (!(await this.retry(run, id))) return;
    }
  }

  private async ask(run: Run, task: Task): Promise<void> {
    const { step, lesson, offences } = task;
    const refused = step === 'repair' ? checkOf(lesson) : undefined;
    const question = {
      scope: run.scope,
      lesson: { ...forModel(lesson), code: undefined },
      offences,
      refused,
      costUsd: run.allowance(),
    };
    const answer = await this.bus.request(WriteCheck, question, PATIENTLY);
    run.spend(answer.usage);
    const { check: given, model } = await redactFields(WriteCheck.output, answer);

    const written = {
      words: wordsOf(lesson),
      from: offences.map(({ memoryId }) => memoryId),
      fixed: given?.fixed ?? '',
      isRepair: step === 'repair',
    };
    const note = {
      by: model,
      reason: refused ? 'Written again, after a refusal.' : 'Written from its code.',
    };
    const untried = { status: 'waiting', reason: UNTRIED, source: 'model', written } as const;
    const check: Check | undefined = given && { ...untried, rule: given.rule, objections: [] };
    await this.saveUnlessChanged(run, task, [
      revise(lesson.id, 'check-written', note, () => check),
      bookkeeping(lesson.id, (memory) => {
        if (!isLesson(memory)) return undefined;
        const kept = checkOf(memory);
        // A model that gives up is not asked to mend the rule again.
        const closed =
          !given && kept?.written ? { ...kept, written: { ...kept.written, isRepair: true } } : kept;
        return { ...memory, compiled: basisOf(lesson, offences), check: closed };
      }),
    ]);
  }

  private async try(run: Run, task: Task): Promise<void> {
    const { lesson, offences } = task;
    const { rule = '', written } = lesson.check ?? {};
    const trial = { scope: run.scope, code: run.code, rule, path: lesson.path, offences };
    const { status, reason } = await this.bus
      .request(ProveCheck, { ...trial, fixed: written?.fixed ?? '' }, PATIENTLY)
      .catch((error: unknown): OutputOf<typeof ProveCheck> => {
        if (!hasCode(error, 'unavailable')) throw error;
        return { status: 'waiting', reason: error.message };
      });
    const action = status === 'active' ? 'check-enabled' : 'check-refused';
    const draft = revise(lesson.id, action, { by: 'its trial', reason }, (check) =>
      check ? { ...check, status, reason } : undefined,
    );
    await this.saveUnlessChanged(run, task, [status === 'waiting' ? { ...draft, note: null } : draft]);
    run.checks.set(lesson.id, status);
  }

  /** What was edited, forgotten or given a person's check meanwhile must not get this one. */
  private async saveUnlessChanged(run: Run, before: Task, drafts: readonly Draft[]): Promise<void> {
    const stateOf = ({ step, lesson, offences }: Task): string =>
      JSON.stringify([step, lesson.id, lesson.check?.rule, basisOf(lesson, offences)]);
    const now = await this.taskFor(run, before.lesson.id);
    if (now && stateOf(now) === stateOf(before)) await this.writer.saveAll(run.scope, drafts);
  }

  private async taskFor({ scope, ignored }: Run, id: string): Promise<Task | undefined> {
    const lesson = await this.store.follow(scope, id, 'merged');
    if (!lesson || !isLesson(lesson)) return undefined;
    const witnesses = await ignored.leaveOut(await this.store.getMany(scope, witnessesOf(lesson)));
    const offences = offencesOf(await ignored.withoutCode(lesson), witnesses);
    const step = nextStep(lesson, offences);
    return step && { step, lesson, offences };
  }
}

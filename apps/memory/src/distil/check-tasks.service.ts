import { Injectable } from '@nestjs/common';
import {
  digest,
  isLesson,
  type Check,
  type InputOf,
  type Lesson,
  type StoreCheckTrial,
  type StoreWrittenCheck,
} from '@precedent/contracts';
import { revise } from '../checks/check-drafts.js';
import { inputsDigest, nextStep, type Step } from '../checks/next-step.js';
import { offencesOf, sourceIdsOf, type SourcedOffence } from '../checks/offences.js';
import { bookkeeping } from '../life-cycle/transitions.js';
import { IgnoredFiles } from '../scopes/ignored-files.js';
import { checkOf, wordsDigest } from '../store/lesson-check.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../writing/memory.writer.js';

const UNTRIED = { status: 'waiting', reason: 'It has not been tried yet.', source: 'model' } as const;

interface CheckTask {
  readonly step: Step;
  readonly lesson: Lesson;
  readonly offences: SourcedOffence[];
  /** Changes when the lesson is edited, loses its code or gets a person's check. A result for an older version is dropped. */
  readonly version: string;
}

/** Says what is next for the check that a model writes for a lesson, and stores each step's result. */
@Injectable()
export class CheckTasksService {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
  ) {}

  async next(scope: string, id: string, ignored: IgnoredFiles): Promise<CheckTask | undefined> {
    const lesson = await this.store.follow(scope, id, 'merged');
    if (!lesson || !isLesson(lesson)) return undefined;
    const sources = ignored.leaveOut(await this.store.getMany(scope, sourceIdsOf(lesson)));
    const offences = offencesOf(ignored.withoutCode(lesson), sources);
    const step = nextStep(lesson, offences);
    return (
      step && {
        step,
        lesson,
        offences,
        version: digest([step, lesson.id, lesson.check?.rule, inputsDigest(lesson, offences)]),
      }
    );
  }

  async storeWritten({
    scope,
    id,
    ignore,
    version,
    model,
    check: given,
  }: InputOf<typeof StoreWrittenCheck>): Promise<void> {
    const task = await this.next(scope, id, new IgnoredFiles(ignore));
    if (task?.version !== version) return;
    const { lesson, offences } = task;
    const isRepair = task.step === 'repair';
    const written = {
      words: wordsDigest(lesson),
      from: offences.map(({ memoryId }) => memoryId),
      broken: given?.broken,
      fixed: given?.fixed ?? '',
      isRepair,
    };
    const basis = offences.length > 0 ? 'code' : 'words';
    const note = {
      by: model,
      reason: isRepair ? 'Written again, after a refusal.' : `Written from its ${basis}.`,
    };
    const check: Check | undefined = given && { ...UNTRIED, written, rule: given.rule, objections: [] };
    await this.writer.saveAll(scope, [
      revise(lesson.id, 'check-written', note, () => check),
      bookkeeping(lesson.id, (memory) => {
        if (!isLesson(memory)) return undefined;
        const kept = checkOf(memory);
        // A model that gives up is not asked to mend the rule again.
        const closed =
          !given && kept?.written ? { ...kept, written: { ...kept.written, isRepair: true } } : kept;
        return { ...memory, compiled: inputsDigest(lesson, offences), check: closed };
      }),
    ]);
  }

  async storeTrial({
    scope,
    id,
    ignore,
    version,
    status,
    reason,
  }: InputOf<typeof StoreCheckTrial>): Promise<void> {
    const task = await this.next(scope, id, new IgnoredFiles(ignore));
    if (task?.version !== version) return;
    const action = status === 'active' ? 'check-enabled' : 'check-refused';
    const draft = revise(task.lesson.id, action, { by: 'its trial', reason }, (check) =>
      check ? { ...check, status, reason } : undefined,
    );
    await this.writer.saveAll(scope, [status === 'waiting' ? { ...draft, note: null } : draft]);
  }
}

import type { Bus } from '@precedent/bus';
import {
  addUsage,
  JudgeLearnable,
  messageOf,
  NO_USAGE,
  PATIENTLY,
  ScoreComments,
  type CommentRuling,
  type HeldBackRemark,
  type Usage,
} from '@precedent/contracts';
import pLimit from 'p-limit';
import { failureOf, RowFailure, type Failure } from '../harness/failure.js';
import { batchesOf, keyOfQuestion, showRemark, showThread, type ScoreQuestion } from './questions.js';
import type { Learnable, TeamRecord } from './record.js';
import type { Run } from './run.js';
import type { Remark, Team } from './team.js';

/** What one call holds. A longer history is shown in parts. */
const HISTORY = { items: Infinity, characters: 240_000 };
const REMARKS = { items: 25, characters: 60_000 };
const CHANGES = { items: 10, characters: 80_000 };

/** Rules on one team's remarks and comments. It pays for no ruling that the record has, and files each new one. */
export class Judge {
  usage: Usage = NO_USAGE;
  private readonly history: HeldBackRemark[];
  private readonly historyKey: string;
  private readonly saving = pLimit(1);
  private failure: Failure = {
    cause: 'not-recorded',
    message: 'The recorded judge never saw some of its remarks or comments. Record it again.',
  };

  constructor(
    private readonly run: Run,
    private readonly team: Team,
    private readonly record: TeamRecord,
  ) {
    this.history = team.threads.map(showThread);
    this.historyKey = keyOfQuestion(this.history);
  }

  /** Whether a remark is learnable is asked with no review in sight, so it is the same for every reviewer. */
  async rule(remarks: readonly Remark[], questions: readonly ScoreQuestion[]): Promise<void> {
    const { judge, meter, concurrency, context } = this.run;
    const newRemarks = remarks.filter((remark) => !(this.keyOf(remark) in this.record.learnable));
    const newQuestions = questions.filter(
      (question) => question.comments.length > 0 && !(keyOfQuestion(question) in this.record.comments),
    );
    const calls = [
      ...batchesOf(newRemarks.map(showRemark), REMARKS).map(
        (batch) => (bus: Bus) => this.askLearnable(bus, batch),
      ),
      ...batchesOf(newQuestions, CHANGES).map((batch) => (bus: Bus) => this.askScores(bus, batch)),
    ];
    if (!judge || calls.length === 0) return;
    context.terminal.progress(`${this.team.name}. Judging`);
    const askAll = (bus: Bus): Promise<unknown> =>
      pLimit(concurrency).map(calls, async (call) => {
        await call(bus).catch(
          (error: unknown) => (this.failure = { cause: 'judge', message: messageOf(error) }),
        );
        await this.saving(() => this.run.folder.save(this.team.name, this.record));
      });
    await meter.run({ model: judge }, askAll).catch((error: unknown) => (this.failure = failureOf(error)));
  }

  /** Fails if there is no ruling, as `rulingsOn` does. */
  learnable(remark: Remark): Learnable {
    return this.record.learnable[this.keyOf(remark)] ?? this.fail();
  }

  rulingsOn(question: ScoreQuestion): CommentRuling[] {
    return question.comments.length === 0
      ? []
      : (this.record.comments[keyOfQuestion(question)] ?? this.fail());
  }

  private fail(): never {
    throw new RowFailure(this.failure.cause, this.failure.message);
  }

  private keyOf(remark: HeldBackRemark): string {
    return keyOfQuestion([this.historyKey, showRemark(remark)]);
  }

  private async askLearnable(bus: Bus, batch: readonly HeldBackRemark[]): Promise<void> {
    const found = new Map<HeldBackRemark, Learnable>();
    let offset = 0;
    for (const threads of batchesOf(this.history, HISTORY)) {
      const remarks = batch.filter((remark) => !found.get(remark)?.thread);
      if (remarks.length === 0) break;
      const { rulings, usage } = await bus.request(JudgeLearnable, { threads, remarks }, PATIENTLY);
      this.usage = addUsage(this.usage, usage);
      for (const [at, remark] of remarks.entries()) {
        const { thread, reason } = rulings[at] ?? this.fail();
        found.set(remark, { thread: thread === null ? null : this.nameOf(offset + thread), reason });
      }
      offset += threads.length;
    }
    for (const [remark, ruling] of found) this.record.learnable[this.keyOf(remark)] = ruling;
  }

  private async askScores(bus: Bus, changes: ScoreQuestion[]): Promise<void> {
    const { rulings, usage } = await bus.request(ScoreComments, { changes }, PATIENTLY);
    this.usage = addUsage(this.usage, usage);
    for (const [at, change] of changes.entries())
      this.record.comments[keyOfQuestion(change)] = rulings[at] ?? this.fail();
  }

  private nameOf(index: number): string {
    const thread = this.team.threads[index];
    return thread?.url ?? thread?.id ?? `thread ${index + 1}`;
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  GetCheckTask,
  hasCode,
  PATIENTLY,
  ProveCheck,
  StoreCheckTrial,
  StoreWrittenCheck,
  WriteCheck,
  type OutputOf,
} from '@precedent/contracts';
import type { DistillationRun } from './distillation-run.js';

/** The model writes a check, and may mend it once. */
const MAX_ATTEMPTS = 2;

/** Has a model write a lesson's check, and graph try it on the repository. */
@Injectable()
export class CheckCompiler {
  constructor(private readonly bus: Bus) {}

  async compile(run: DistillationRun, id: string): Promise<void> {
    const { scope, ignore } = run;
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const { task } = await this.bus.request(GetCheckTask, { scope, ignore, id });
      if (!task || task.step === 'try') return;
      const { step, lesson, offences, version } = task;
      const refused = step === 'repair' ? lesson.check : undefined;
      const question = { scope, lesson, offences, refused, costUsd: run.allowance() };
      const { check, model, usage } = await this.bus.request(WriteCheck, question, PATIENTLY);
      run.spend(usage);
      await this.bus.request(StoreWrittenCheck, { scope, ignore, id, version, model, check }, PATIENTLY);
      await this.try(run, id);
    }
  }

  /** Tries a check that waits. It goes on waiting while the repository is out of reach. */
  async try(run: DistillationRun, id: string): Promise<void> {
    const { scope, ignore, code } = run;
    const { task } = await this.bus.request(GetCheckTask, { scope, ignore, id });
    if (task?.step !== 'try') return;
    const { lesson, offences, version } = task;
    const { rule = '', written } = lesson.check ?? {};
    const { broken, fixed = '' } = written ?? {};
    const trial = { scope, code, rule, path: lesson.path, offences, broken, fixed };
    const result = await this.bus
      .request(ProveCheck, trial, PATIENTLY)
      .catch((error: unknown): OutputOf<typeof ProveCheck> => {
        if (!hasCode(error, 'unavailable')) throw error;
        return { status: 'waiting', reason: error.message };
      });
    await this.bus.request(StoreCheckTrial, { scope, ignore, id, version, ...result }, PATIENTLY);
    run.checks.set(lesson.id, result.status);
  }
}

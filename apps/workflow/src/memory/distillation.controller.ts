import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  DistillationProgressed,
  DistillationRequested,
  hasCode,
  ListBacklog,
  PATIENTLY,
  type InputOf,
} from '@precedent/contracts';
import { Records, withLease } from '@precedent/records';
import { log } from '@precedent/telemetry';
import { ignoreListOf } from '../repositories/scope-folders.js';
import { CheckCompiler } from './check-compiler.service.js';
import { DistillationRun } from './distillation-run.js';
import { LessonDistiller } from './lesson-distiller.service.js';

/** After this many batches in a row, the fault is not in the material. */
const MAX_FAILURES = 3;

/** Works through what no model has read. Memory stores the result of each step, so any run resumes the last. */
@Controller()
export class DistillationController {
  constructor(
    private readonly bus: Bus,
    private readonly records: Records,
    private readonly lessons: LessonDistiller,
    private readonly checks: CheckCompiler,
  ) {}

  @EventPattern<unknown>(DistillationRequested.name)
  async distil(@Payload() request: InputOf<typeof DistillationRequested>): Promise<void> {
    const { scope, only } = request;
    const ignore = request.ignore ?? (await ignoreListOf(this.bus, scope));
    const run = new DistillationRun(request, ignore, (progress) => {
      this.bus.signal(DistillationProgressed, progress);
    });
    const backlog = async (step: InputOf<typeof ListBacklog>['step']): Promise<string[][]> =>
      (await this.bus.request(ListBacklog, { scope, ignore, only, step }, PATIENTLY)).batches;

    await withLease(this.records, ['distillation', scope], async () => {
      await eachBatch(run, await backlog('read'), (ids) => this.lessons.read(run, ids));
      await eachBatch(run, await backlog('relate'), (ids) => this.lessons.relate(run, ids));
      for (const id of (await backlog('try-check')).flat()) await this.checks.try(run, id);
      await eachBatch(run, await backlog('write-check'), async (ids) => {
        for (const id of ids) await this.checks.compile(run, id);
      });
    });
    run.report(true);
  }
}

/** A batch that the model cannot answer is left for the next run, and does not hold up the others. */
async function eachBatch(
  run: DistillationRun,
  batches: readonly string[][],
  work: (ids: string[]) => Promise<void>,
): Promise<void> {
  run.counts.left += batches.flat().length;
  let failures = 0;
  for (const batch of batches) {
    run.report();
    try {
      await work(batch);
      run.counts.read += batch.length;
      run.counts.left -= batch.length;
      failures = 0;
    } catch (error) {
      if (!hasCode(error, 'unavailable', 'too-large')) throw error;
      run.problem = error.message;
      log.warn({ err: error }, 'Distillation was cut short');
      if (error.code === 'too-large' || ++failures === MAX_FAILURES) return;
    }
  }
}

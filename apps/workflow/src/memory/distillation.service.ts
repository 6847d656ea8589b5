import { Injectable } from '@nestjs/common';
import { Bus, isNotRunning } from '@precedent/bus';
import {
  hasCode,
  ListBacklog,
  PATIENTLY,
  type DistillationRequested,
  type InputOf,
} from '@precedent/contracts';
import { Records, withLease } from '@precedent/records';
import { log } from '@precedent/telemetry';
import { ignoreListOf } from '../repositories/scope-folders.js';
import { CheckCompiler } from './check-compiler.service.js';
import { DistillationRun, type OnProgress, type Progress } from './distillation-run.js';
import { BatchTooLarge, LessonDistiller } from './lesson-distiller.service.js';

/** After this many batches in a row, the fault is not in the material. */
const MAX_FAILURES = 3;

/** Works through what no model has read. Memory stores the result of each step, so any run resumes the last. */
@Injectable()
export class Distillation {
  constructor(
    private readonly bus: Bus,
    private readonly records: Records,
    private readonly lessons: LessonDistiller,
    private readonly checks: CheckCompiler,
  ) {}

  /** `onProgress` is awaited before each batch, and at the end. */
  async run(request: InputOf<typeof DistillationRequested>, onProgress: OnProgress): Promise<Progress> {
    const { scope, only } = request;
    const run = new DistillationRun(request, onProgress);
    // The `ignore` list may need the host, so it is read only for a step that would show a model a file.
    const backlog = async (step: InputOf<typeof ListBacklog>['step']): Promise<string[][]> => {
      const asked = { scope, ignore: run.ignoreList ?? [], only, step };
      const { batches, quotesFiles } = await this.bus.request(ListBacklog, asked, PATIENTLY);
      if (run.ignoreList || !quotesFiles) return batches;
      run.ignoreList = await ignoreListOf(this.bus, scope);
      return run.ignoreList.length > 0 ? backlog(step) : batches;
    };

    await withLease(this.records, ['distillation', scope], async () => {
      await eachBatch(run, await backlog('read'), (ids) => this.lessons.read(run, ids));
      await eachBatch(run, await backlog('relate'), (ids) => this.lessons.relate(run, ids));
      for (const id of (await backlog('try-check')).flat()) await this.checks.try(run, id);
      await eachBatch(run, await backlog('write-check'), async (ids) => {
        for (const id of ids) await this.checks.compile(run, id);
      });
    });
    return run.report(true);
  }
}

/** A batch that is too much for the model is halved. Any other that it cannot answer is left for the next run. */
async function eachBatch(
  run: DistillationRun,
  batches: readonly string[][],
  work: (ids: string[]) => Promise<void>,
): Promise<void> {
  run.counts.left += batches.flat().length;
  let failures = 0;
  const waiting = [...batches];
  for (let batch = waiting.shift(); batch; batch = waiting.shift()) {
    await run.report();
    try {
      await work(batch);
      run.counts.read += batch.length;
      run.counts.left -= batch.length;
      failures = 0;
    } catch (error) {
      if (error instanceof BatchTooLarge && batch.length > 1) {
        const half = Math.ceil(batch.length / 2);
        waiting.unshift(batch.slice(0, half), batch.slice(half));
        continue;
      }
      // The event waits for memory. Going on would pay for answers that cannot be stored.
      if (isNotRunning('memory', error) || !hasCode(error, 'unavailable', 'too-large')) {
        // So that the next attempt knows what this batch cost.
        await run.report();
        throw error;
      }
      run.problem = error.message;
      log.warn({ err: error }, 'Distillation was cut short');
      if (error.code === 'too-large' || ++failures === MAX_FAILURES) return;
    }
  }
}

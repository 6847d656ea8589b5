import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  DistillationProgressed,
  hasCode,
  type DistillationRequested,
  type InputOf,
  type MemoryRecord,
} from '@precedent/contracts';
import { Records, withLease } from '@precedent/records';
import { log } from '@precedent/telemetry';
import { Compiler } from '../checks/compiler.service.js';
import { IgnoredFiles } from '../scopes/ignored-files.js';
import { ScopeSettingsStore } from '../scopes/scope-settings.store.js';
import { MemoryStore } from '../store/memory.store.js';
import { awaitsReading, awaitsWeighing, inReadingOrder, readingBatches } from './backlog.js';
import { Reader } from './reader.service.js';
import { Run } from './run.js';
import { Weigher } from './weigher.service.js';

const LESSONS_PER_BATCH = 8;
/** After this many batches in a row, the fault is not in the material. */
const MAX_FAILURES = 3;

/** Works through what no model has read. Each memory records its own state, so any run resumes the last. */
@Injectable()
export class Distiller {
  constructor(
    private readonly bus: Bus,
    private readonly records: Records,
    private readonly store: MemoryStore,
    private readonly settings: ScopeSettingsStore,
    private readonly reader: Reader,
    private readonly weigher: Weigher,
    private readonly compiler: Compiler,
  ) {}

  async distil(request: InputOf<typeof DistillationRequested>): Promise<void> {
    const ignored = new IgnoredFiles(this.bus, request.scope, request.ignore);
    const run = new Run(request, ignored, (progress) => {
      this.bus.signal(DistillationProgressed, progress);
    });
    await withLease(this.records, ['distillation', run.scope], async () => {
      const { mission } = await this.settings.get(run.scope);
      const unread = (await this.wanted(request)).filter(awaitsReading);
      const material = readingBatches(await ignored.leaveOut(unread));
      await through(run, material, (batch) => this.reader.read(run, mission, batch));

      const lessons = inReadingOrder((await this.wanted(request)).filter(awaitsWeighing));
      const batches = Map.groupBy(lessons, (_, at) => Math.floor(at / LESSONS_PER_BATCH));
      await through(run, [...batches.values()], (batch) => this.weigher.weigh(run, batch));

      const { untried, unwritten } = await this.compiler.backlog(run, await this.wanted(request));
      for (const id of untried) if (await this.compiler.retry(run, id)) unwritten.push(id);
      await through(
        run,
        unwritten.map((id) => [id]),
        ([id = '']) => this.compiler.compile(run, id),
      );
    });
    run.report(true);
  }

  private async wanted({ scope, only }: InputOf<typeof DistillationRequested>): Promise<MemoryRecord[]> {
    if (only === undefined) return this.store.all(scope);
    const memory = await this.store.get(scope, only);
    return memory ? [memory, ...(await this.store.getMany(scope, memory.lessons))] : [];
  }
}

/** A batch that the model cannot answer is left for the next run, and does not hold up the others. */
async function through<T>(
  run: Run,
  batches: readonly T[][],
  work: (batch: T[]) => Promise<void>,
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

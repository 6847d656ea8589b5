import { Injectable } from '@nestjs/common';
import { isLesson, type InputOf, type ListBacklog, type MemoryRecord } from '@precedent/contracts';
import { IgnoredFiles } from '../scopes/ignored-files.js';
import { MemoryStore } from '../store/memory.store.js';
import { awaitsReading, awaitsRelating, readingBatches, relatingBatches } from './backlog.js';
import { CheckTasksService } from './check-tasks.service.js';

/** What a distillation has yet to do. Each memory records its own state, so any run resumes the last. */
@Injectable()
export class BacklogService {
  constructor(
    private readonly store: MemoryStore,
    private readonly checkTasks: CheckTasksService,
  ) {}

  async batches({ scope, ignore, step, only }: InputOf<typeof ListBacklog>): Promise<string[][]> {
    const ignored = new IgnoredFiles(ignore);
    const memories = await (only === undefined ? this.store.all(scope) : this.withItsLessons(scope, only));
    if (step === 'read') return idsOf(readingBatches(ignored.leaveOut(memories.filter(awaitsReading))));
    if (step === 'relate') return idsOf(relatingBatches(memories.filter(awaitsRelating)));

    const ids = new Set<string>();
    for (const { id } of memories.filter(isLesson)) {
      const task = await this.checkTasks.next(scope, id, ignored);
      if (task && step === (task.step === 'try' ? 'try-check' : 'write-check')) ids.add(task.lesson.id);
    }
    return [...ids].map((id) => [id]);
  }

  private async withItsLessons(scope: string, id: string): Promise<MemoryRecord[]> {
    const memory = await this.store.get(scope, id);
    return memory ? [memory, ...(await this.store.getMany(scope, memory.lessons))] : [];
  }
}

function idsOf(batches: readonly MemoryRecord[][]): string[][] {
  return batches.map((batch) => batch.map(({ id }) => id));
}

import { Injectable } from '@nestjs/common';
import { quotedFile } from '@precedent/config';
import {
  isLesson,
  type InputOf,
  type ListBacklog,
  type MemoryRecord,
  type OutputOf,
} from '@precedent/contracts';
import { IgnoredFiles } from '../scopes/ignored-files.js';
import { MemoryStore } from '../store/memory.store.js';
import { awaitsReading, awaitsRelating } from './backlog.js';
import { CheckTasksService } from './check-tasks.service.js';
import { TopicsService } from './topics.service.js';

/** Enough threads for a habit to show, and few enough that the model still weighs each. */
const READING = { items: 30, characters: 80_000 };
/** Each lesson brings its neighbours, so the prompt may be several times this size. */
const RELATING = { items: 80, characters: 32_000 };

/** What a distillation has yet to do. Each memory records its own state, so any run resumes the last. */
@Injectable()
export class BacklogService {
  constructor(
    private readonly store: MemoryStore,
    private readonly checkTasks: CheckTasksService,
    private readonly topics: TopicsService,
  ) {}

  async list({
    scope,
    ignore,
    step,
    only,
  }: InputOf<typeof ListBacklog>): Promise<OutputOf<typeof ListBacklog>> {
    const ignored = new IgnoredFiles(ignore);
    const memories = await (only === undefined ? this.store.all(scope) : this.withItsLessons(scope, only));
    if (step === 'read') {
      const unread = ignored.leaveOut(memories.filter(awaitsReading));
      return {
        batches: await this.topics.batches(scope, unread, READING),
        quotesFiles: unread.some(quotedFile),
      };
    }
    if (step === 'relate') {
      const unrelated = memories.filter(awaitsRelating);
      return { batches: await this.topics.batches(scope, unrelated, RELATING), quotesFiles: false };
    }

    const ids = new Set<string>();
    let quotesFiles = false;
    for (const { id } of memories.filter(isLesson)) {
      const task = await this.checkTasks.next(scope, id, ignored);
      if (!task || step !== (task.step === 'try' ? 'try-check' : 'write-check')) continue;
      ids.add(task.lesson.id);
      quotesFiles ||= quotedFile(task.lesson) !== undefined || task.offences.some(({ path }) => path);
    }
    return { batches: [...ids].map((id) => [id]), quotesFiles };
  }

  private async withItsLessons(scope: string, id: string): Promise<MemoryRecord[]> {
    const memory = await this.store.get(scope, id);
    return memory ? [memory, ...(await this.store.getMany(scope, memory.lessons))] : [];
  }
}

import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  ListNamedCode,
  StoreCodeFates,
  type HistoryEntry,
  type InputOf,
  type Lesson,
  type OutputOf,
} from '@precedent/contracts';
import { SharingService } from '../scopes/sharing.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../writing/memory.writer.js';
import { draftsFor, namedCode } from './outdated-drafts.js';

/** Memory's side of retiring the lessons whose code is gone. */
@Controller()
export class OutdatedController {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly sharing: SharingService,
  ) {}

  @MessagePattern(ListNamedCode.name)
  async list(@Payload() { scope }: InputOf<typeof ListNamedCode>): Promise<OutputOf<typeof ListNamedCode>> {
    const named = (await this.lessons(scope)).map(namedCode);
    return {
      paths: [...new Set(named.flatMap(({ path }) => path ?? []))],
      helpers: [...new Set(named.flatMap(({ helper }) => helper ?? []))],
    };
  }

  @MessagePattern(StoreCodeFates.name)
  async storeFates(
    @Payload() { scope, ...fates }: InputOf<typeof StoreCodeFates>,
  ): Promise<OutputOf<typeof StoreCodeFates>> {
    const drafts = (await this.lessons(scope)).flatMap((lesson) => draftsFor(lesson, fates));
    const { outcomes, notices } = await this.writer.saveAll(scope, drafts);
    const count = (action: HistoryEntry['action']): number =>
      drafts.filter(({ note }, at) => note?.action === action && outcomes[at] === 'updated').length;
    return { retired: count('retired'), moved: count('edited'), restored: count('restored'), notices };
  }

  /** A shared lesson is left alone, since another repository may still have its code. */
  private async lessons(scope: string): Promise<Lesson[]> {
    const lessons: Lesson[] = [];
    for (const lesson of await this.store.lessons(scope)) {
      const { path, helper } = namedCode(lesson);
      if ((path ?? helper) && !(await this.sharing.isShared(scope, lesson.id))) lessons.push(lesson);
    }
    return lessons;
  }
}

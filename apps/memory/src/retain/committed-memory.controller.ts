import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  COMMITTED_MEMORY_PATH,
  FILE_RULE_PREFIX,
  IndexCommittedMemory,
  ListOverruled,
  OpenCommittedMemory,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { CommittedCopies, copyScope } from '../committed/committed-copies.service.js';
import { CommittedMemory } from '../committed/committed-memory.service.js';
import { TombstonesStore } from '../forgetting/tombstones.store.js';
import { importedId } from '../store/ids.js';
import { wordingId } from '../store/wordings.store.js';
import { RetainService } from './retain.service.js';

const NOTE = { by: COMMITTED_MEMORY_PATH, reason: 'The team committed it.' };

@Controller()
export class CommittedMemoryController {
  constructor(
    private readonly retain: RetainService,
    private readonly copies: CommittedCopies,
    private readonly committed: CommittedMemory,
    private readonly tombstones: TombstonesStore,
  ) {}

  @MessagePattern(OpenCommittedMemory.name)
  async open(
    @Payload() { scope, version }: InputOf<typeof OpenCommittedMemory>,
  ): Promise<OutputOf<typeof OpenCommittedMemory>> {
    return { isIndexed: await this.copies.open(scope, version) };
  }

  @MessagePattern(IndexCommittedMemory.name)
  async index(
    @Payload() { scope, version, isLast, ...batch }: InputOf<typeof IndexCommittedMemory>,
  ): Promise<OutputOf<typeof IndexCommittedMemory>> {
    const into = copyScope(scope, version);
    const { notices } = await this.retain.retain({ ...batch, scope: into, automatic: true }, NOTE, scope);
    if (isLast) await this.copies.complete(scope, version);
    return { notices };
  }

  @MessagePattern(ListOverruled.name)
  async overruled(
    @Payload() { scope, lessons }: InputOf<typeof ListOverruled>,
  ): Promise<OutputOf<typeof ListOverruled>> {
    const storedIds = lessons.map((lesson) => {
      if (!lesson.id.startsWith(FILE_RULE_PREFIX)) return lesson.id;
      return lesson.sourceId === undefined ? wordingId(lesson) : importedId(lesson.kind, lesson.sourceId);
    });
    const [statuses, forgotten] = await Promise.all([
      this.committed.statusesIn(scope, storedIds),
      this.tombstones.within(scope, storedIds),
    ]);
    const isEnded = (id = ''): boolean =>
      statuses.has(id) ? statuses.get(id) !== 'active' : forgotten.has(id);
    return { ids: lessons.filter((_, at) => isEnded(storedIds[at])).map(({ id }) => id) };
  }
}

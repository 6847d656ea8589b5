import { Injectable } from '@nestjs/common';
import {
  EXPORT_FORMAT,
  hasCode,
  isLesson,
  LessonKind,
  type ExportMemories,
  type ExportRow,
  type GetMemory,
  type InputOf,
  type ListMemories,
  type MemoryRecord,
  type OutputOf,
} from '@precedent/contracts';
import { underRejections } from '../checks/rejected-checks.js';
import { copyScope } from '../committed/committed-copies.service.js';
import { CommittedMemory } from '../committed/committed-memory.service.js';
import { asMuted } from '../scopes/muted-memories.service.js';
import { SharingService } from '../scopes/sharing.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { present } from '../store/present.js';
import { LessonsByKind } from './lessons-by-kind.service.js';
import { pageOf } from './paging.js';

@Injectable()
export class ReadingService {
  constructor(
    private readonly store: MemoryStore,
    private readonly sharing: SharingService,
    private readonly lessons: LessonsByKind,
    private readonly committed: CommittedMemory,
  ) {}

  async list(input: InputOf<typeof ListMemories>): Promise<OutputOf<typeof ListMemories>> {
    const { scope, kind, status, committed, limit, cursor } = input;
    const lessonKind = LessonKind.safeParse(kind).data;
    const read = (from: string): Promise<MemoryRecord[]> =>
      lessonKind ? this.lessons.list(from, lessonKind) : this.store.all(from);
    const copied = committed === undefined ? [] : await read(copyScope(scope, committed));
    const all = [...(await read(scope)), ...(await this.committed.notOwn(scope, copied))]
      .filter((memory) => !kind || memory.kind === kind)
      .filter((memory) => (status ? memory.status === status : memory.status !== 'merged'));
    const { page, next } = pageOf(all, limit, cursor);
    return { memories: page.map((memory) => present(scope, memory)), total: all.length, next };
  }

  async get({ scope, id }: InputOf<typeof GetMemory>): Promise<OutputOf<typeof GetMemory>> {
    try {
      const memory = await this.store.find(scope, id);
      const shown = present(scope, memory);
      // As reviews see it. Format 1 did not keep a check's stored status in step with its rejections.
      const check = shown.check && underRejections(shown.check, await this.store.rejections(scope));
      return { ...shown, check, shared: await this.sharing.isShared(scope, memory.id) };
    } catch (error) {
      if (!hasCode(error, 'not-found')) throw error;
      // A review may cite what another scope has shared with this one.
      const offered = await this.sharing.find(scope, id);
      if (!offered) throw error;
      return { ...asMuted(present(offered.owner, offered.memory), scope, offered.mutedBy), shared: true };
    }
  }

  async export(input: InputOf<typeof ExportMemories>): Promise<OutputOf<typeof ExportMemories>> {
    const { scope, people, limit, cursor } = input;
    const { page, next } = pageOf(await this.store.all(scope), limit, cursor);
    const rows = page.map((memory): ExportRow => ({
      format: EXPORT_FORMAT,
      ...(people ? memory : withoutAuthors(memory)),
    }));
    return { rows, next };
  }
}

function withoutAuthors(memory: MemoryRecord): MemoryRecord {
  if (!isLesson(memory)) return { ...memory, author: undefined };
  return { ...memory, author: undefined, evidence: memory.evidence.map(({ author, ...rest }) => rest) };
}

import { Injectable } from '@nestjs/common';
import { Cache, type CacheSpace } from '@precedent/cache';
import type { LessonKind, MemoryRecord } from '@precedent/contracts';
import { z } from 'zod';
import { MemoryStore } from '../store/memory.store.js';
import { ScopeRevisionsStore } from '../store/scope-revisions.store.js';

const TTL_MS = 24 * 3_600_000;

/** Every review lists the incidents, which are few among the lessons. So their ids are kept until a memory changes. */
@Injectable()
export class LessonsByKind {
  private readonly ids: CacheSpace<string[]>;

  constructor(
    private readonly store: MemoryStore,
    private readonly revisions: ScopeRevisionsStore,
    cache: Cache,
  ) {
    this.ids = cache.space({ name: 'lesson-ids', version: 1, schema: z.array(z.string()) });
  }

  async list(scope: string, kind: LessonKind): Promise<MemoryRecord[]> {
    const revision = await this.revisions.revision(scope);
    const key = revision?.settled ? [scope, revision.id, kind] : undefined;
    const known = key && (await this.ids.get(key));
    if (known) return this.store.getMany(scope, known);

    const lessons = (await this.store.lessons(scope)).filter((lesson) => lesson.kind === kind);
    const ids = lessons.map(({ id }) => id);
    if (key) await this.ids.set(key, ids, TTL_MS);
    return lessons;
  }
}

import { Injectable } from '@nestjs/common';
import type { Lesson } from '@precedent/contracts';
import { MemoryStore } from './memory.store.js';
import { ScopeRevisionsStore } from './scope-revisions.store.js';

const MAX_SCOPES = 100;

/** Keeps each scope's lessons in this process, and reads them again after any process has written to that scope. */
@Injectable()
export class LessonsCache {
  /** The least recently used first. */
  private readonly scopes = new Map<string, { version: string; lessons: readonly Lesson[] }>();

  constructor(
    private readonly store: MemoryStore,
    private readonly revisions: ScopeRevisionsStore,
  ) {}

  /** Of every status, rejections among them. It is the same array until a memory of the scope changes. */
  async of(scope: string): Promise<readonly Lesson[]> {
    const revision = await this.revisions.revision(scope);
    if (!revision) return [];
    // A writer that crashes leaves the id as it is, and the revision settles later.
    const version = `${revision.id} ${String(revision.settled)}`;
    const known = this.scopes.get(scope);
    const lessons = known?.version === version ? known.lessons : await this.store.lessons(scope);
    this.scopes.delete(scope);
    this.scopes.set(scope, { version, lessons });
    const [oldest] = this.scopes.keys();
    if (oldest !== undefined && this.scopes.size > MAX_SCOPES) this.scopes.delete(oldest);
    return lessons;
  }

  /** A function that works something out from a scope's lessons, and keeps it for as long as they are kept. */
  view<T>(
    derive: (lessons: readonly Lesson[], scope: string) => T | Promise<T>,
  ): (scope: string) => Promise<T> {
    const derived = new WeakMap<readonly Lesson[], T>();
    return async (scope) => {
      const lessons = await this.of(scope);
      const value = derived.get(lessons) ?? (await derive(lessons, scope));
      derived.set(lessons, value);
      return value;
    };
  }
}

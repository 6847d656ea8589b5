import { Injectable } from '@nestjs/common';
import { isLesson, type AuthorPattern, type Memory } from '@precedent/contracts';
import { ScopeSettingsStore } from '../scopes/scope-settings.store.js';
import { MemoryStore } from '../store/memory.store.js';
import { isSamePerson } from '../store/person-names.js';
import { patternsIn } from './author-patterns.js';

@Injectable()
export class AuthorPatternsService {
  constructor(
    private readonly store: MemoryStore,
    private readonly settings: ScopeSettingsStore,
  ) {}

  async forOperators(scope: string): Promise<AuthorPattern[]> {
    const [all, { optedIn }] = await Promise.all([this.store.all(scope), this.settings.get(scope)]);
    const withdrawn = new Set(all.filter(({ status }) => status !== 'active').map(({ id }) => id));
    const lessons = all.filter(isLesson).map((lesson) => ({
      ...lesson,
      evidence: lesson.evidence.filter(({ memoryId = '' }) => !withdrawn.has(memoryId)),
    }));
    return patternsIn(scope, lessons, optedIn, new Date()).sort(
      (a, b) => a.author.localeCompare(b.author) || b.pullRequests.length - a.pullRequests.length,
    );
  }

  /** Nothing, unless this author has opted in. */
  async forReview(scope: string, author: string | undefined): Promise<Memory[]> {
    if (author === undefined) return [];
    const { optedIn } = await this.settings.get(scope);
    if (!optedIn.some((name) => isSamePerson(name, author))) return [];
    const patterns = await this.forOperators(scope);
    return patterns.filter((pattern) => isSamePerson(pattern.author, author)).map(({ memory }) => memory);
  }
}

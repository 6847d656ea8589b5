import { pathMatcher, quotesIgnored, type Quoting } from '@precedent/config';

/** Keeps the files under a repository's `ignore` list from a model. */
export class IgnoredFiles {
  private readonly isIgnored: (path: string) => boolean;

  constructor(patterns: readonly string[]) {
    this.isIgnored = pathMatcher(patterns);
  }

  leaveOut<T extends Quoting>(memories: readonly T[]): T[] {
    return memories.filter((memory) => !quotesIgnored(memory, this.isIgnored));
  }

  /** A lesson still holds once its example is ignored. */
  withoutCode<T extends Quoting>(lesson: T): T {
    return quotesIgnored(lesson, this.isIgnored) ? { ...lesson, code: undefined } : lesson;
  }
}

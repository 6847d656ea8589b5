import type { Bus } from '@precedent/bus';
import { pathMatcher, quotedFile, quotesIgnored, type Quoting } from '@precedent/config';
import { PATIENTLY, ReadIgnoreList } from '@precedent/contracts';

/** Keeps the files under a repository's `ignore` list from a model, for one distillation or one question. */
export class IgnoredFiles {
  private isIgnored: ((path: string) => boolean) | undefined;

  /** Without a list from the caller, the gateway is asked for the scope's, once a memory quotes a file. */
  constructor(
    private readonly bus: Bus,
    private readonly scope: string,
    private readonly given: readonly string[] | undefined,
  ) {}

  async leaveOut<T extends Quoting>(memories: readonly T[]): Promise<T[]> {
    const kept: T[] = [];
    for (const memory of memories) if (!(await this.areQuotedBy(memory))) kept.push(memory);
    return kept;
  }

  /** A lesson still holds once its example is ignored. */
  async withoutCode<T extends Quoting>(lesson: T): Promise<T> {
    return (await this.areQuotedBy(lesson)) ? { ...lesson, code: undefined } : lesson;
  }

  private async areQuotedBy(memory: Quoting): Promise<boolean> {
    if (quotedFile(memory) === undefined) return false;
    this.isIgnored ??= pathMatcher(
      this.given ?? (await this.bus.request(ReadIgnoreList, { scope: this.scope }, PATIENTLY)).ignore,
    );
    return quotesIgnored(memory, this.isIgnored);
  }
}

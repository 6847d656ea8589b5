import type { Bus } from '@precedent/bus';
import {
  DescribeCommits,
  FilterAncestors,
  FindCommit,
  hasCode,
  hasRepository,
  inBatches,
  ListCommits,
  PATIENTLY,
  ReadCommits,
  type ChangeRef,
  type OutputOf,
  type PastCommit,
} from '@precedent/contracts';
import type { RevertClaim } from './messages.js';

export interface Wanted {
  readonly id: string;
  readonly paths: string[];
}
export type ReadCommit = OutputOf<typeof ReadCommits>['commits'][number];

const COMMITS_PER_READ = 50;

/** The commits behind one change, as the gateway gives them. */
export class Commits {
  constructor(
    private readonly bus: Bus,
    readonly scope: string,
    readonly change: ChangeRef,
  ) {}

  list(limit: number): Promise<OutputOf<typeof ListCommits>> {
    return this.bus.request(ListCommits, { change: this.change, limit });
  }

  async describe(commits: string[]): Promise<PastCommit[]> {
    const { scope, change } = this;
    return commits.length === 0
      ? []
      : (await this.bus.request(DescribeCommits, { scope, change, commits })).commits;
  }

  /** A batch in memory at a time. */
  async *read(wanted: readonly Wanted[], blame = false): AsyncGenerator<ReadCommit> {
    for (const batch of inBatches(wanted, COMMITS_PER_READ)) yield* await this.readBatch(batch, blame);
  }

  async find(before: string, { ids, pr, subject }: RevertClaim): Promise<string | undefined> {
    return (await this.bus.request(FindCommit, { change: this.change, before, ids, pr, subject })).commit;
  }

  /** With no repository, all that is known counts as its past. */
  async inThePast(commits: string[]): Promise<Set<string>> {
    const { change } = this;
    if (!hasRepository(change) || commits.length === 0) return new Set(commits);
    return new Set((await this.bus.request(FilterAncestors, { change, commits })).commits);
  }

  private async readBatch(commits: Wanted[], blame: boolean): Promise<ReadCommit[]> {
    try {
      return (await this.bus.request(ReadCommits, { change: this.change, commits, blame }, PATIENTLY))
        .commits;
    } catch (error) {
      if (!hasCode(error, 'too-large')) throw error;
      if (commits.length === 1) return commits.map(({ id }) => ({ id, files: [], incomplete: false }));
      const middle = commits.length >> 1;
      const first = await this.readBatch(commits.slice(0, middle), blame);
      return first.concat(await this.readBatch(commits.slice(middle), blame));
    }
  }
}

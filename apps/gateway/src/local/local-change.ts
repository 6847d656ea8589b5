import { PrecedentError, type ChangeOutline, type RepoConfig } from '@precedent/contracts';
import { blobSizes } from '../git/blobs.js';
import type { ObjectStore } from '../git/object-store.js';
import { GitFailure, onRefusal } from '../git/run-git.js';
import type { TreeChange } from '../git/tree-diff.js';
import { kindOf } from '../git/tree.js';
import { fetchCommand } from '../pinned/commits.js';
import type { Pin } from '../pinned/listing.js';
import { redactedLine } from '../pinned/messages.js';
import { PinnedChange } from '../pinned/pinned-change.js';
import type { LocalRepository } from './local-repository.js';
import { WorkingTree } from './working-tree.js';

const NOT_INCLUDED = 'Uncommitted work is not included. To review it, leave out --base and --head.';

/** Commits in a repository on this machine, whose user may have meant to review something else. */
export class BranchChange extends PinnedChange {
  constructor(
    private readonly repository: LocalRepository,
    pin: Pin,
    private readonly home: string,
  ) {
    super(repository.store, pin);
  }

  override async describe(): Promise<ChangeOutline> {
    const [outline, dirty] = await Promise.all([
      super.describe().catch((error: unknown) => this.explain(error)),
      this.hasUncommittedWork().catch(onRefusal(false)),
    ]);
    if (outline.files.length === 0) {
      outline.notices.push(
        `Nothing differs from the merge base. ${await whatToTry(this.repository, this.pin.head)}`,
      );
    }
    if (dirty) outline.notices.push(NOT_INCLUDED);
    if (await this.lacksFiles()) outline.notices.push(notFetched(this.pin));
    outline.notices.push(...movedSubmodules(await this.changes()));
    return outline;
  }

  override config(): Promise<RepoConfig> {
    return super.config().catch((error: unknown) => this.explain(error));
  }

  private async explain(error: unknown): Promise<never> {
    if (!(error instanceof GitFailure) || !(await this.repository.isPartial())) throw error;
    throw new PrecedentError('invalid-input', notFetched(this.pin), { cause: error });
  }

  private async lacksFiles(): Promise<boolean> {
    const versions = (await this.changes()).flatMap(({ before, after }) => [before, after]);
    const ids = new Set(versions.flatMap((file) => (file && kindOf(file) === 'file' ? file.id : [])));
    return (
      (await blobSizes(this.repository.store.git, [...ids])).size < ids.size && this.repository.isPartial()
    );
  }

  private async hasUncommittedWork(): Promise<boolean> {
    const { repository, pin, home } = this;
    if (!repository.hasWorkTree || (await repository.resolve('HEAD')) !== pin.head) return false;
    return repository.store.withScratch(async (scratch) =>
      (await WorkingTree.attach(repository, scratch, home)).differsFrom(pin.head),
    );
  }
}

/** The work in progress. Its commit is the gateway's own, and has nothing to say. */
export class SnapshotChange extends PinnedChange {
  constructor(
    private readonly repository: LocalRepository,
    store: ObjectStore,
    pin: Pin,
  ) {
    super(store, pin);
  }

  override async describe(): Promise<ChangeOutline> {
    const [outline, user] = await Promise.all([super.describe(), this.repository.user()]);
    const { base } = this.pin;
    if (outline.files.length === 0) {
      outline.notices.push(
        base === undefined
          ? 'This repository has no files yet.'
          : `There is no uncommitted work. ${await whatToTry(this.repository, base)}`,
      );
    }
    outline.notices.push(...movedSubmodules(await this.changes()));
    return { ...outline, description: '', author: user && (await redactedLine(user)) };
  }
}

/** Fetching would write to the repository, and run what its configuration names. */
function notFetched(pin: Pin): string {
  return `This is a partial clone, and it has not fetched all of this change. Run ${fetchCommand(pin)} to fetch it, and review again.`;
}

function movedSubmodules(changes: readonly TreeChange[]): string[] {
  return changes.flatMap(({ entry, before, after }) => {
    if (
      !before ||
      !after ||
      kindOf(before) !== 'submodule' ||
      kindOf(after) !== 'submodule' ||
      before.id === after.id
    )
      return [];
    const flags = `--repo ${JSON.stringify(entry.path)} --base ${before.id.slice(0, 12)} --head ${after.id.slice(0, 12)}`;
    return `The commits inside a submodule were not read. Review them with ${flags}.`;
  });
}

async function whatToTry(repository: LocalRepository, head: string): Promise<string> {
  const branch = await repository.defaultBranch();
  return branch && branch.commit !== head
    ? `Try --base ${branch.name} for the whole branch, or --base HEAD~1 for the last commit.`
    : 'Try --base HEAD~1 for the last commit.';
}

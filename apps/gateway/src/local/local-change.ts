import type { ChangeOutline } from '@precedent/contracts';
import type { ObjectStore } from '../git/object-store.js';
import { onRefusal } from '../git/run-git.js';
import type { Pin } from '../pinned/listing.js';
import { redactedLine } from '../pinned/messages.js';
import { PinnedChange } from '../pinned/pinned-change.js';
import type { LocalRepository } from './local-repository.js';
import { WorkingTree } from './working-tree.js';

const NOT_INCLUDED = 'Uncommitted work is not included. To review it, leave out --base and --head.';
/** A command describes a change to check it, and its review does so again at once. */
const REUSE_MS = 500;

/** Commits in a repository on this machine, whose user may have meant to review something else. */
export class BranchChange extends PinnedChange {
  private last: { readonly outline: ChangeOutline; readonly at: number } | undefined;

  constructor(
    private readonly repository: LocalRepository,
    pin: Pin,
    private readonly home: string,
  ) {
    super(repository.store, pin);
  }

  override async describe(): Promise<ChangeOutline> {
    if (this.last && performance.now() - this.last.at < REUSE_MS) return this.last.outline;
    const [outline, dirty] = await Promise.all([
      super.describe(),
      this.hasUncommittedWork().catch(onRefusal(false)),
    ]);
    if (outline.files.length === 0) {
      outline.notices.push(
        `Nothing differs from the merge base. ${await whatToTry(this.repository, this.pin.head)}`,
      );
    }
    if (dirty) outline.notices.push(NOT_INCLUDED);
    this.last = { outline, at: performance.now() };
    return outline;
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
    return { ...outline, description: '', author: user && (await redactedLine(user)) };
  }
}

async function whatToTry(repository: LocalRepository, head: string): Promise<string> {
  const branch = await repository.defaultBranch();
  return branch && branch.commit !== head
    ? `Try --base ${branch.name} for the whole branch, or --base HEAD~1 for the last commit.`
    : 'Try --base HEAD~1 for the last commit.';
}

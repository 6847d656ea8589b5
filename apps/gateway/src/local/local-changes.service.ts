import { join } from 'node:path';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Settings } from '@precedent/config';
import { PrecedentError, type ChangeRef, type Repository, type Scope } from '@precedent/contracts';
import { scopeOfRemote } from '@precedent/hosts';
import { log } from '@precedent/telemetry';
import type { ChangeReader } from '../change/change-reader.js';
import type { ObjectStore } from '../git/object-store.js';
import { PrivateFolders } from '../storage/private-folders.js';
import { BranchChange, SnapshotChange } from './local-change.js';
import { LocalRepository } from './local-repository.js';
import { pinRange, type Refs } from './pin-range.js';
import { scopesOf } from './scope.js';
import { openSnapshot, takeSnapshot } from './snapshot.js';

type GitRef = Extract<ChangeRef, { kind: 'git' }>;

/** Changes in repositories on this machine. */
@Injectable()
export class LocalChanges implements OnModuleInit, OnModuleDestroy {
  private readonly folders: PrivateFolders;

  constructor(private readonly settings: Settings) {
    this.folders = new PrivateFolders(join(settings.home, 'gateway'));
  }

  async onModuleInit(): Promise<void> {
    await this.folders.removeAbandoned().catch((error: unknown) => {
      log.warn({ error }, 'Abandoned snapshots could not be removed');
    });
  }

  onModuleDestroy(): Promise<void> {
    return this.folders.removeOwn();
  }

  async locate(dir: string): Promise<Repository> {
    const repository = await LocalRepository.open(dir, this.folders);
    const [scopes, user] = await Promise.all([scopesOf(repository), repository.user()]);
    return { root: repository.root, ...scopes, user };
  }

  /** The repository's `host/owner/name`, if it has a remote. */
  async remoteScope(dir: string): Promise<Scope | undefined> {
    const url = await (await LocalRepository.open(dir, this.folders)).remoteUrl();
    return url === undefined ? undefined : scopeOfRemote(url);
  }

  /** The commit is absent while the repository has none. */
  async head(dir: string): Promise<{ root: string; store: ObjectStore; commit: string | undefined }> {
    const repository = await LocalRepository.open(dir, this.folders);
    return { root: repository.root, store: repository.store, commit: await repository.resolve('HEAD') };
  }

  async commitAt(dir: string, ref = 'HEAD'): Promise<{ root: string; store: ObjectStore; commit: string }> {
    const repository = await LocalRepository.open(dir, this.folders);
    const commit = await repository.resolve(ref);
    if (commit) return { root: repository.root, store: repository.store, commit };
    throw new PrecedentError(
      'invalid-input',
      `${JSON.stringify(ref)} names no commit in ${JSON.stringify(repository.root)}.`,
    );
  }

  /** Undefined if the repository has none. */
  async defaultBranch(dir: string): Promise<{ store: ObjectStore; commit: string } | undefined> {
    const repository = await LocalRepository.open(dir, this.folders);
    const tip = await repository.defaultBranch();
    return tip && { store: repository.store, commit: tip.commit };
  }

  async open(dir: string, refs: Refs): Promise<GitRef> {
    const repository = await LocalRepository.open(dir, this.folders);
    const repo = repository.root;
    if (refs.base !== undefined || refs.head !== undefined) {
      return { kind: 'git', repo, ...(await pinRange(repository, refs)) };
    }
    if (!repository.hasWorkTree) {
      const message = `${JSON.stringify(repo)} has no working tree. Name the commits with --base and --head.`;
      throw new PrecedentError('invalid-input', message);
    }
    const snapshot = await this.folders.create();
    try {
      const pin = await takeSnapshot(repository, this.folders, snapshot, this.settings.home);
      return { kind: 'git', repo, ...pin, snapshot };
    } catch (error) {
      await this.folders.remove(snapshot);
      throw error;
    }
  }

  async reader({ repo, base, head, snapshot }: GitRef): Promise<ChangeReader> {
    const repository = await LocalRepository.open(repo, this.folders);
    if (snapshot === undefined) return new BranchChange(repository, { base, head }, this.settings.home);
    const { store, uncopied } = await openSnapshot(repository, this.folders, snapshot);
    return new SnapshotChange(repository, store, { base, head, uncopied });
  }

  async close({ snapshot }: GitRef): Promise<void> {
    if (snapshot !== undefined) await this.folders.remove(snapshot);
  }
}

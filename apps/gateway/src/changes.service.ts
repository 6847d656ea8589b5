import { Injectable } from '@nestjs/common';
import { digest, messageOf, PrecedentError, type ChangeRef, type RepositoryRef } from '@precedent/contracts';
import { LRUCache } from 'lru-cache';
import type { ChangeReader } from './change/change-reader.js';
import { GitFailure } from './git/run-git.js';
import { LocalChanges } from './local/local-changes.service.js';
import { Patches } from './patch/patches.service.js';
import { PinnedChange } from './pinned/pinned-change.js';
import { RecentReads } from './pulls/recent-reads.js';
import { PullChange } from './pulls/pull-change.js';
import { PullChanges } from './pulls/pull-changes.service.js';

const KEPT_READERS = 16;

/** Finds the reader for a change. A review asks many times, so recent readers are kept with what they know. */
@Injectable()
export class Changes {
  private readonly readers = new LRUCache<string, ChangeReader>({ max: KEPT_READERS });

  constructor(
    private readonly local: LocalChanges,
    private readonly patches: Patches,
    private readonly pulls: PullChanges,
    private readonly recentReads: RecentReads,
  ) {}

  /** A mirror that turns out to be damaged is fetched anew, once. */
  async read<T>(change: ChangeRef, ask: (reader: ChangeReader) => T | Promise<T>): Promise<T> {
    try {
      return await ask(await this.reader(change));
    } catch (error) {
      if (
        !(error instanceof GitFailure) ||
        (change.kind !== 'pull' && change.kind !== 'hosted') ||
        !(await this.pulls.discardIfDamaged(change))
      )
        throw error;
      return ask(await this.reader(change));
    }
  }

  private async reader(change: ChangeRef): Promise<ChangeReader> {
    const { key, open } = await this.sourceOf(change);
    const reader = this.readers.get(key) ?? (await open());
    this.readers.set(key, reader);
    return reader;
  }

  async close(change: ChangeRef): Promise<void> {
    if (change.kind === 'git') await this.local.close(change);
    if (change.kind === 'patch') await this.patches.close(change.patchId);
    this.readers.delete(change.kind === 'patch' ? change.patchId : digest([change]));
  }

  /** A commit that this replica cannot fetch must not pass for a file that is not there. */
  private async readHosted<T>(
    repository: RepositoryRef,
    commit: string,
    ask: (reader: ChangeReader) => T | Promise<T>,
  ): Promise<T> {
    const change = { kind: 'hosted', repository, base: commit, head: commit } as const;
    await this.pulls.locate(change).catch((cause: unknown) => {
      throw new PrecedentError('unavailable', messageOf(cause), { cause });
    });
    return this.read(change, ask);
  }

  private async sourceOf(change: ChangeRef): Promise<{ key: string; open: () => Promise<ChangeReader> }> {
    if (change.kind === 'git') return { key: digest([change]), open: () => this.local.reader(change) };
    if (change.kind === 'patch') {
      const { patchId } = change;
      return {
        key: patchId,
        open: () => this.patches.reader(patchId, (...asked) => this.readHosted(...asked)),
      };
    }
    // Asked each time, since a mirror may have been deleted to make room.
    const { host, store } = await this.pulls.locate(change);
    return {
      key: digest([change, store.location]),
      open: () =>
        Promise.resolve(
          change.kind === 'pull'
            ? new PullChange(host, change, store, this.recentReads)
            : new PinnedChange(store, change),
        ),
    };
  }
}

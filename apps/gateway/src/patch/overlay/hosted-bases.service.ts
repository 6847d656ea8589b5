import { Injectable } from '@nestjs/common';
import { messageOf, PrecedentError, type Overlay, type Scope } from '@precedent/contracts';
import { repositoryAt } from '@precedent/hosts';
import { mergeBase } from '../../git/history.js';
import { Hosts } from '../../hosts/hosts.service.js';
import { Mirrors } from '../../mirrors/mirrors.service.js';
import { committedMemoryAt } from '../../pinned/committed-memory.js';
import type { MemoryCommit } from './overlaid-change.js';

const OTHER_MEMORY =
  "The base's .precedent/memory.jsonl was not used: a server takes that file only from the default branch of the scope's own repository.";

export interface HostedBase {
  /** Whether the host gave the overlay's commit. */
  readonly isFetched: boolean;
  readonly memory?: MemoryCommit | undefined;
  readonly notices: string[];
}

/** Fetches the commit under an overlay. */
@Injectable()
export class HostedBases {
  constructor(
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
  ) {}

  /** A host that fails costs the review its view of the repository, and no more. */
  async fetch(overlay: Overlay, scope: Scope | undefined): Promise<HostedBase> {
    try {
      const memory = await this.memoryOf(overlay, scope);
      const notices = memory?.version === overlay.memoryVersion ? [] : [OTHER_MEMORY];
      return { isFetched: true, memory, notices };
    } catch (error) {
      if (!(error instanceof PrecedentError)) throw error;
      return { isFetched: false, notices: [`The server could not get the base commit. ${messageOf(error)}`] };
    }
  }

  /**
   * Committed memory becomes the memory of the whole scope. So it comes from where the commit leaves the default
   * branch, as for a pull request, and never from a branch, or from a fork, that the sender chose.
   */
  private async memoryOf({ repository, commit }: Overlay, scope = ''): Promise<MemoryCommit | undefined> {
    const host = await this.hosts.of(repository);
    const tip = await this.mirrors.defaultBranch(host, repository);
    const { git } = await this.mirrors.openBranch(host, repository, [commit]);
    const owner = repositoryAt(scope, this.hosts.sites) ?? repository;
    if (this.hosts.scopeOf(owner) !== this.hosts.scopeOf(repository)) return undefined;
    const merged = await mergeBase(git, tip.commit, commit);
    const memory = await committedMemoryAt(git, merged);
    return memory && merged !== undefined ? { ...memory, commit: merged } : undefined;
  }
}

import { Injectable } from '@nestjs/common';
import type { ChangeRef, RepositorySource } from '@precedent/contracts';
import { Hosts } from '../hosts/hosts.service.js';
import { LocalChanges } from '../local/local-changes.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';

/** Pins a repository outside any review, as an empty change whose base and head are its tip. */
@Injectable()
export class Tips {
  constructor(
    private readonly local: LocalChanges,
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
  ) {}

  async pin(from: RepositorySource): Promise<ChangeRef> {
    if ('dir' in from) {
      const { root, commit } = await this.local.commitAt(from.dir, from.ref);
      return { kind: 'git', repo: root, base: commit, head: commit };
    }
    const { commit } = await this.mirrors.defaultBranch(await this.hosts.of(from), from);
    return { kind: 'hosted', repository: from, base: commit, head: commit };
  }
}

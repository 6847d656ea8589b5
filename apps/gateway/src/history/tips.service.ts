import { Injectable } from '@nestjs/common';
import type { ChangeRef, RepositorySource } from '@precedent/contracts';
import type { ObjectStore } from '../git/object-store.js';
import { Hosts } from '../hosts/hosts.service.js';
import { LocalChanges } from '../local/local-changes.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';

interface Tip {
  readonly store: ObjectStore;
  readonly change: Extract<ChangeRef, { kind: 'git' | 'hosted' }>;
}

/** Pins a repository outside any review, as an empty change whose base and head are its tip. */
@Injectable()
export class Tips {
  constructor(
    private readonly local: LocalChanges,
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
  ) {}

  async pin(from: RepositorySource): Promise<ChangeRef> {
    return (await this.open(from)).change;
  }

  async open(from: RepositorySource): Promise<Tip> {
    if ('dir' in from) {
      const { root, store, commit } = await this.local.commitAt(from.dir, from.ref);
      return { store, change: { kind: 'git', repo: root, base: commit, head: commit } };
    }
    const { commit: wanted, ...repository } = from;
    const host = await this.hosts.of(repository);
    const { store, commit } =
      wanted === undefined
        ? await this.mirrors.defaultBranch(host, repository)
        : { store: await this.mirrors.openBranch(host, repository, [wanted]), commit: wanted };
    return { store, change: { kind: 'hosted', repository, base: commit, head: commit } };
  }
}

import { Injectable } from '@nestjs/common';
import type { ChangeRef, HostedPull, PullChangeRef, PullRef } from '@precedent/contracts';
import type { Host } from '@precedent/hosts';
import type { ObjectStore } from '../git/object-store.js';
import { Hosts } from '../hosts/hosts.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';

export type MirroredChangeRef = Extract<ChangeRef, { kind: 'pull' | 'hosted' }>;

/** Changes on a host: pull requests, and commits of a default branch. */
@Injectable()
export class PullChanges {
  constructor(
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
  ) {}

  async pin(ref: PullRef, pull: HostedPull): Promise<PullChangeRef> {
    return { kind: 'pull', pull: ref, ...(await this.mirrors.pin(await this.hosts.of(ref), ref, pull)) };
  }

  async discardIfDamaged(change: MirroredChangeRef): Promise<boolean> {
    return this.mirrors.discardIfDamaged((await this.locate(change)).store);
  }

  /** Another replica may have pinned it, so its commits are fetched if they are not here. */
  async locate(change: MirroredChangeRef): Promise<{ host: Host; store: ObjectStore }> {
    const commits = change.base ? [change.base, change.head] : [change.head];
    const host = await this.hosts.of(change.kind === 'pull' ? change.pull : change.repository);
    const store =
      change.kind === 'pull'
        ? await this.mirrors.open(host, change.pull, commits)
        : await this.mirrors.openBranch(host, change.repository, commits);
    return { host, store };
  }
}

import { Injectable } from '@nestjs/common';
import type { PullRef } from '@precedent/contracts';
import type { ObjectStore } from '../git/object-store.js';
import type { Host, Pull } from '../hosts/host.js';
import { Hosts } from '../hosts/hosts.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';
import type { PullChangeRef } from './pull-change.js';

/** Changes that are pull requests on a host. */
@Injectable()
export class PullChanges {
  constructor(
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
  ) {}

  async pin(ref: PullRef, pull: Pull): Promise<PullChangeRef> {
    return { kind: 'pull', pull: ref, ...(await this.mirrors.pin(await this.hosts.of(ref), ref, pull)) };
  }

  async discardIfDamaged(change: PullChangeRef): Promise<boolean> {
    return this.mirrors.discardIfDamaged((await this.locate(change)).store);
  }

  /** Another replica may have pinned it, so its commits are fetched if they are not here. */
  async locate({ pull, base, head }: PullChangeRef): Promise<{ host: Host; store: ObjectStore }> {
    const host = await this.hosts.of(pull);
    return { host, store: await this.mirrors.open(host, pull, base ? [base, head] : [head]) };
  }
}

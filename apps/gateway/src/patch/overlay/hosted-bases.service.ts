import { Injectable } from '@nestjs/common';
import { messageOf, PrecedentError, type Overlay } from '@precedent/contracts';
import { Hosts } from '../../hosts/hosts.service.js';
import { Mirrors } from '../../mirrors/mirrors.service.js';
import { committedMemoryAt } from '../../pinned/committed-memory.js';
import type { PatchConfig } from '../patch-configs.service.js';

const OTHER_MEMORY =
  "The base's .precedent/memory.jsonl is not pushed, so its checks, rejections and threads are those of the last commit that is.";

/** Fetches the commit under an overlay. */
@Injectable()
export class HostedBases {
  constructor(
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
  ) {}

  /** A host that fails costs the review its view of the repository, and no more. There is then no `base`. */
  async fetch({ repository, commit, memoryVersion }: Overlay): Promise<Omit<PatchConfig, 'config'>> {
    try {
      const host = await this.hosts.of(repository);
      const { git } = await this.mirrors.openBranch(host, repository, [commit]);
      const committedMemory = await committedMemoryAt(git, commit);
      const notices = committedMemory?.version === memoryVersion ? [] : [OTHER_MEMORY];
      return { base: { kind: 'hosted', repository, base: commit, head: commit }, committedMemory, notices };
    } catch (error) {
      if (!(error instanceof PrecedentError)) throw error;
      return { notices: [`The server could not get the base commit. ${messageOf(error)}`] };
    }
  }
}

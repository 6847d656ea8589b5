import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { ListMainline, type InputOf, type OutputOf } from '@precedent/contracts';
import { Hosts } from '../hosts/hosts.service.js';
import { LocalChanges } from '../local/local-changes.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';
import { mainlineOf } from './mainline.js';

/** What `eval learning` needs of a repository's past. */
@Controller()
export class EvaluationController {
  constructor(
    private readonly local: LocalChanges,
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
  ) {}

  @MessagePattern(ListMainline.name)
  async mainline(@Payload() request: InputOf<typeof ListMainline>): Promise<OutputOf<typeof ListMainline>> {
    const { from } = request;
    const tip =
      'dir' in from
        ? await this.local
            .commitAt(from.dir, from.ref)
            .then(({ root, ...rest }) => ({ ...rest, place: { kind: 'git', repo: root } as const }))
        : {
            ...(await this.mirrors.defaultBranch(await this.hosts.of(from), from)),
            place: { kind: 'hosted', repository: from } as const,
          };
    const commits = await mainlineOf(tip.store.git, tip.commit, request);
    return commits.map(({ commit, parent, isByBot }) => ({
      change: { ...tip.place, base: parent, head: commit },
      commit,
      isByBot,
    }));
  }
}

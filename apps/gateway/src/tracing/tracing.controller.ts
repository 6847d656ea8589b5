import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { CodeFates, TraceCode, type InputOf } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { listTree } from '../git/tree.js';
import { Hosts } from '../hosts/hosts.service.js';
import { LocalChanges } from '../local/local-changes.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';
import { traceHelpers } from './trace-helpers.js';
import { tracePaths } from './trace-paths.js';

/** Tells what has become of the code that lessons name. */
@Controller()
export class TracingController {
  constructor(
    private readonly local: LocalChanges,
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
  ) {}

  @MessagePattern(TraceCode.name)
  async trace(@Payload() { from, paths, helpers }: InputOf<typeof TraceCode>): Promise<CodeFates> {
    const tip = await ('dir' in from
      ? this.local.defaultBranch(from.dir)
      : this.mirrors.defaultBranch(await this.hosts.of(from), from));
    if (!tip) return { paths: [], helpers: [] };
    const { store, commit } = tip;
    const tree = await listTree(store.git, commit);
    return redactFields(CodeFates, {
      paths: await tracePaths(store.git, commit, tree, paths),
      helpers: await traceHelpers(store.git, commit, tree, helpers),
    });
  }
}

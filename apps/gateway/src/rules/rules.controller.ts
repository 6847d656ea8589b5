import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  NO_RULE_FILES,
  ReadCommittedMemory,
  ReadRuleFiles,
  type InputOf,
  type OutputOf,
  type RuleFiles,
} from '@precedent/contracts';
import { filePages } from '@precedent/hosts';
import { Changes } from '../changes.service.js';
import { Hosts } from '../hosts/hosts.service.js';
import { LocalChanges } from '../local/local-changes.service.js';
import type { Commits } from '../patch/patch-configs.service.js';
import { Patches } from '../patch/patches.service.js';
import { readCommittedMemory } from '../pinned/committed-memory.js';
import { readRuleFiles, type RulesWanted } from './rule-file-reader.js';

/** What a change's base commit says of how the team works. */
@Controller()
export class RulesController {
  constructor(
    private readonly changes: Changes,
    private readonly patches: Patches,
    private readonly local: LocalChanges,
    private readonly hosts: Hosts,
  ) {}

  @MessagePattern(ReadRuleFiles.name)
  async ruleFiles(@Payload() { change, ...asked }: InputOf<typeof ReadRuleFiles>): Promise<RuleFiles> {
    const wanted = { ...asked, config: await this.changes.read(change, (reader) => reader.config()) };
    if (change.kind !== 'patch') return this.atBase(change, wanted);
    const { patch, base } = await this.patches.withBase(change.patchId);
    if (patch.checkout?.ruleFiles) return patch.checkout.ruleFiles;
    return base ? this.atBase(base, { ...wanted, patched: patch.overlay ? [] : patch.files }) : NO_RULE_FILES;
  }

  @MessagePattern(ReadCommittedMemory.name)
  async committedMemory(
    @Payload() { change }: InputOf<typeof ReadCommittedMemory>,
  ): Promise<OutputOf<typeof ReadCommittedMemory>> {
    const base = change.kind === 'patch' ? (await this.patches.withBase(change.patchId)).base : change;
    const rows =
      base && (await this.changes.read(base, ({ git }) => git && readCommittedMemory(git, base.base)));
    return { rows: rows?.map(({ value }) => value) ?? [] };
  }

  private async atBase(change: Commits, wanted: RulesWanted): Promise<RuleFiles> {
    const { base } = change;
    if (base === undefined) return NO_RULE_FILES;
    const files = await this.changes.read(change, ({ git }) =>
      git ? readRuleFiles(git, base, wanted) : NO_RULE_FILES,
    );
    const address = await this.addressOf(change);
    const pageOf = address === undefined ? undefined : filePages(address, this.hosts.sites);
    const rules = files.rules.map((rule) => ({
      ...rule,
      url: rule.url ?? pageOf?.(base, rule.document, rule.line ?? 1),
    }));
    return { ...files, rules, filesUrl: pageOf?.(base, '', 1).replace(/[?#].*/, '') };
  }

  /** Not the review's scope, which may have any name. */
  private async addressOf(change: Commits): Promise<string | undefined> {
    if (change.kind === 'git') return this.local.remoteScope(change.repo);
    return this.hosts.scopeOf(change.kind === 'pull' ? change.pull : change.repository);
  }
}

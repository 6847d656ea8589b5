import { Injectable } from '@nestjs/common';
import { DEFAULT_REPO_CONFIG } from '@precedent/config';
import {
  hasCode,
  PrecedentError,
  type ChangeRef,
  type CommittedMemory,
  type InputOf,
  type OpenPatchChange,
  type PreparedPatch,
  type ReadIgnoreList,
  type RepoConfig,
  type Scope,
} from '@precedent/contracts';
import { repositoryAt } from '@precedent/hosts';
import type { Git } from '../git/run-git.js';
import { Hosts } from '../hosts/hosts.service.js';
import { LocalChanges } from '../local/local-changes.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';
import { committedMemoryAt } from '../pinned/committed-memory.js';
import { baseConfig, ignoreListAt } from '../pinned/config.js';

const UNREADABLE =
  "The scope's repository could not be read, so its .precedent.yml was not applied, and no file was ignored.";
const NO_RULES = "The scope's repository could not be read, so its rule files were not applied.";
const MEMORY_UNREAD =
  'The server does not have this .precedent/memory.jsonl, so its lessons hold, but not its checks, rejections and threads.';

export type Commits = Exclude<ChangeRef, { kind: 'patch' }>;

export interface PatchConfig {
  readonly config: RepoConfig;
  readonly notices: readonly string[];
  /** The commit that stands for the patch's base, as an empty change. Its rule files hold. */
  readonly base?: Commits | undefined;
  readonly committedMemory?: CommittedMemory | undefined;
}

interface Tip {
  readonly git: Git;
  readonly change: Commits;
}

/** Finds the config for a patch that brings none, so that a file which the team ignores stays from the model. */
@Injectable()
export class PatchConfigs {
  constructor(
    private readonly hosts: Hosts,
    private readonly local: LocalChanges,
    private readonly mirrors: Mirrors,
  ) {}

  /** A checkout brings its own config. What else it lacks is looked for at the scope's tip. */
  async of(
    request: InputOf<typeof OpenPatchChange>,
    checkout: PreparedPatch['checkout'],
  ): Promise<PatchConfig> {
    if (!checkout) return this.atTip(request);
    const { config, notices, ruleFiles } = checkout;
    if (ruleFiles && ruleFiles.memoryVersion === undefined) return checkout;
    const tip = await this.atTip(request).catch((error: unknown) => {
      if (!(error instanceof PrecedentError)) throw error;
    });
    // A change that is reviewed again brings no rules.
    if (!ruleFiles) return { ...tip, config, notices: tip ? notices : [...notices, NO_RULES] };
    if (tip?.committedMemory?.version === ruleFiles.memoryVersion) return { ...tip, config, notices };
    return { config, notices: [...notices, MEMORY_UNREAD] };
  }

  /** A host that is only down fails the review, since the next try would find files to ignore. */
  private async atTip({ repo, scope, folder }: InputOf<typeof OpenPatchChange>): Promise<PatchConfig> {
    if (repo !== undefined) return termsAt(await this.headOf(repo));
    let tip: Tip | undefined;
    try {
      tip = scope === undefined ? undefined : await this.tipOf(scope, folder);
    } catch (error) {
      if (!hasCode(error, 'not-found', 'invalid-input')) throw error;
      return { config: DEFAULT_REPO_CONFIG, notices: [UNREADABLE] };
    }
    return termsAt(tip);
  }

  /** For work that belongs to no review. A repository that cannot be found has no list. */
  async ignoreList({ scope, dir, folder }: InputOf<typeof ReadIgnoreList>): Promise<string[]> {
    try {
      const tip = await (dir === undefined ? this.tipOf(scope, folder) : this.headOf(dir));
      return tip ? await ignoreListAt(tip.git, tip.change.base) : [];
    } catch (error) {
      if (!hasCode(error, 'not-found', 'invalid-input')) throw error;
      return [];
    }
  }

  private async tipOf(scope: Scope, folder: string | undefined): Promise<Tip | undefined> {
    const repository = repositoryAt(scope, this.hosts.sites);
    // The caller's role is in the scope as it is spelt, and another spelling may lead to the same repository.
    if (!repository || this.hosts.scopeOf(repository) !== scope)
      return folder === undefined ? undefined : this.headOf(folder);
    const { store, commit } = await this.mirrors.defaultBranch(await this.hosts.of(repository), repository);
    return { git: store.git, change: { kind: 'hosted', repository, base: commit, head: commit } };
  }

  private async headOf(dir: string): Promise<Tip | undefined> {
    const { root, store, commit } = await this.local.head(dir);
    if (commit === undefined) return undefined;
    return { git: store.git, change: { kind: 'git', repo: root, base: commit, head: commit } };
  }
}

async function termsAt(tip: Tip | undefined): Promise<PatchConfig> {
  if (!tip) return { config: DEFAULT_REPO_CONFIG, notices: [] };
  const { git, change } = tip;
  const [config, committedMemory] = await Promise.all([
    baseConfig(git, change.base),
    committedMemoryAt(git, change.base),
  ]);
  return { config, notices: [], base: change, committedMemory };
}

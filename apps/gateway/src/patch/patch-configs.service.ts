import { Injectable } from '@nestjs/common';
import { DEFAULT_REPO_CONFIG } from '@precedent/config';
import {
  hasCode,
  type InputOf,
  type OpenPatchChange,
  type ReadIgnoreList,
  type RepoConfig,
  type Scope,
} from '@precedent/contracts';
import { repositoryAt } from '@precedent/hosts';
import type { Git } from '../git/run-git.js';
import { Hosts } from '../hosts/hosts.service.js';
import { LocalChanges } from '../local/local-changes.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';
import { baseConfig, ignoreListAt } from '../pinned/config.js';

const UNREADABLE =
  "The scope's repository could not be read, so its .precedent.yml was not applied, and no file was ignored.";

export interface PatchConfig {
  readonly config: RepoConfig;
  readonly notices: readonly string[];
}

/** Finds the config for a patch that brings none, so that a file which the team ignores stays from the model. */
@Injectable()
export class PatchConfigs {
  constructor(
    private readonly hosts: Hosts,
    private readonly local: LocalChanges,
    private readonly mirrors: Mirrors,
  ) {}

  /** A host that is only down fails the review, since the next try would find files to ignore. */
  async of({ repo, scope, folder }: InputOf<typeof OpenPatchChange>): Promise<PatchConfig> {
    if (repo !== undefined) return { config: await this.local.configAtHead(repo), notices: [] };
    let tip: { store: { git: Git }; commit: string } | undefined;
    try {
      tip = scope === undefined ? undefined : await this.tipOf(scope, folder);
    } catch (error) {
      if (!hasCode(error, 'not-found', 'invalid-input')) throw error;
      return { config: DEFAULT_REPO_CONFIG, notices: [UNREADABLE] };
    }
    return { config: tip ? await baseConfig(tip.store.git, tip.commit) : DEFAULT_REPO_CONFIG, notices: [] };
  }

  /** For work that belongs to no review. A repository that cannot be found has no list. */
  async ignoreList({ scope, dir, folder }: InputOf<typeof ReadIgnoreList>): Promise<string[]> {
    try {
      const tip = await (dir === undefined ? this.tipOf(scope, folder) : this.local.commitAt(dir));
      return tip ? await ignoreListAt(tip.store.git, tip.commit) : [];
    } catch (error) {
      if (!hasCode(error, 'not-found', 'invalid-input')) throw error;
      return [];
    }
  }

  private async tipOf(
    scope: Scope,
    folder: string | undefined,
  ): Promise<{ store: { git: Git }; commit: string } | undefined> {
    const hosted = repositoryAt(scope, this.hosts.sites);
    // The caller's role is in the scope as it is spelt, and another spelling may lead to the same repository.
    if (hosted && this.hosts.scopeOf(hosted) === scope)
      return this.mirrors.defaultBranch(await this.hosts.of(hosted), hosted);
    return folder === undefined ? undefined : this.local.commitAt(folder);
  }
}

import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  FindHostedScopes,
  isWithin,
  ListBranches,
  ListFolderBranches,
  ListRepositories,
  ListReviewedFolders,
  ListReviewedScopes,
  OpenBranchChange,
  OpenFolderBranch,
  OpenPatchChange,
  OpenScopedPatch,
  PATIENTLY,
  type ChangeRef,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { Watchlist } from './watchlist.store.js';
import { configFolderOf, reviewedFolderOf } from './scope-folders.js';

/** What there is to review. A folder on the gateway's machine is reached only through a scope that was reviewed in it. */
@Controller()
export class RepositoriesController {
  constructor(
    private readonly bus: Bus,
    private readonly watchlist: Watchlist,
  ) {}

  @MessagePattern(ListRepositories.name)
  async list(
    @Payload() { within }: InputOf<typeof ListRepositories>,
  ): Promise<OutputOf<typeof ListRepositories>> {
    // The console asks this to see whether workflow is up, so it must not depend on other services.
    if (within?.length === 0) return { repositories: [] };
    const [{ scopes }, { folders }, watched] = await Promise.all([
      this.bus.request(ListReviewedScopes, { within }),
      this.bus.request(ListReviewedFolders, { within }),
      this.watchlist.all(),
    ]);
    const { scopes: hosted } = await this.bus.request(FindHostedScopes, {
      scopes: [...scopes, ...folders].map(({ scope }) => scope),
      repositories: watched.map(({ repository }) => repository),
    });
    const repositories = [...new Set([...hosted, ...folders.map(({ scope }) => scope)])]
      .filter((scope) => isWithin(scope, within))
      .sort()
      .map((scope) => ({ scope, kind: hosted.includes(scope) ? ('hosted' as const) : ('local' as const) }));
    return { repositories };
  }

  @MessagePattern(ListBranches.name)
  async branches(@Payload() { scope }: InputOf<typeof ListBranches>): Promise<OutputOf<typeof ListBranches>> {
    return this.bus.request(ListFolderBranches, { scope, folder: await reviewedFolderOf(this.bus, scope) });
  }

  @MessagePattern(OpenBranchChange.name)
  async openBranch(@Payload() branch: InputOf<typeof OpenBranchChange>): Promise<ChangeRef> {
    return this.bus.request(
      OpenFolderBranch,
      { ...branch, folder: await reviewedFolderOf(this.bus, branch.scope) },
      PATIENTLY,
    );
  }

  @MessagePattern(OpenScopedPatch.name)
  async openPatch(@Payload() patch: InputOf<typeof OpenScopedPatch>): Promise<ChangeRef> {
    const folder = await configFolderOf(this.bus, patch.scope);
    return this.bus.request(OpenPatchChange, { ...patch, folder }, PATIENTLY);
  }
}

import { join } from 'node:path';
import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  isWithin,
  ListBranches,
  ListOpenPulls,
  ListRepositories,
  ListReviewedFolders,
  ListReviewedScopes,
  OpenBranchChange,
  PrecedentError,
  type ChangeRef,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { repositoryAt } from '../hosts/addresses.js';
import { Hosts } from '../hosts/hosts.service.js';
import { LocalChanges } from '../local/local-changes.service.js';
import { LocalRepository } from '../local/local-repository.js';
import { PrivateFolders } from '../storage/private-folders.js';
import { Watchlist } from '../sweep/watchlist.store.js';
import { shown, unmergedBranches } from './browsing-branches.js';

/** What there is to review. A folder on this machine is reached only through a scope that was reviewed in it. */
@Controller()
export class BrowsingController {
  private readonly folders: PrivateFolders;

  constructor(
    private readonly bus: Bus,
    private readonly hosts: Hosts,
    private readonly local: LocalChanges,
    private readonly watchlist: Watchlist,
    settings: Settings,
  ) {
    this.folders = new PrivateFolders(join(settings.home, 'gateway'));
  }

  @MessagePattern(ListRepositories.name)
  async repositories(
    @Payload() { within }: InputOf<typeof ListRepositories>,
  ): Promise<OutputOf<typeof ListRepositories>> {
    const { sites } = this.hosts;
    const hosts = sites.map(({ definition: { name }, webUrl: url }) => ({ name, url }));
    // The hosts alone are known while reasoning is down.
    if (within?.length === 0) return { hosts, repositories: [] };
    const [{ scopes }, { folders }, watched] = await Promise.all([
      this.bus.request(ListReviewedScopes, { within }),
      this.bus.request(ListReviewedFolders, { within }),
      this.watchlist.all(),
    ]);
    const hosted = [
      ...[...scopes, ...folders].map(({ scope }) => scope).filter((scope) => repositoryAt(scope, sites)),
      ...watched
        .filter(({ repository }) => hosts.some(({ name }) => name === repository.host))
        .map(({ repository }) => this.hosts.scopeOf(repository)),
    ];
    const repositories = [...new Set([...hosted, ...folders.map(({ scope }) => scope)])]
      .filter((scope) => isWithin(scope, within))
      .sort()
      .map((scope) => ({ scope, kind: hosted.includes(scope) ? ('hosted' as const) : ('local' as const) }));
    return { hosts, repositories };
  }

  @MessagePattern(ListOpenPulls.name)
  async pulls(
    @Payload() { repository }: InputOf<typeof ListOpenPulls>,
  ): Promise<OutputOf<typeof ListOpenPulls>> {
    const { items, next } = await (await this.hosts.of(repository)).openPulls(repository);
    const pulls = items.map(async ({ number, url, title, author, isDraft, updatedAt }) => ({
      ...{ number, url, isDraft, updatedAt },
      title: await shown(title),
      author: await shown(author.login),
    }));
    return { pulls: await Promise.all(pulls), hasMore: next !== undefined };
  }

  @MessagePattern(ListBranches.name)
  async branches(@Payload() { scope }: InputOf<typeof ListBranches>): Promise<OutputOf<typeof ListBranches>> {
    return unmergedBranches(await this.repositoryOf(scope));
  }

  @MessagePattern(OpenBranchChange.name)
  async open(@Payload() { scope, branch }: InputOf<typeof OpenBranchChange>): Promise<ChangeRef> {
    const repository = await this.repositoryOf(scope);
    // Any other name could reach a stash, or a commit that nobody offered for review.
    const { branches } = await unmergedBranches(repository);
    if (branches.some(({ name }) => name === branch))
      return this.local.open(repository.root, { head: `refs/heads/${branch}` });
    throw new PrecedentError('not-found', `${scope} has no such unmerged branch. List its branches again.`);
  }

  private async repositoryOf(scope: string): Promise<LocalRepository> {
    const { folders } = await this.bus.request(ListReviewedFolders, { within: [scope] });
    const dir = folders.find((folder) => folder.scope === scope)?.dir;
    const missing = (cause?: unknown): PrecedentError =>
      new PrecedentError(
        'not-found',
        `${scope} has no repository on this machine. Run "precedent review" in one, with this data folder.`,
        { cause },
      );
    if (dir === undefined) throw missing();
    // The first error names the folder, which is not for every caller to know.
    return LocalRepository.open(dir, this.folders).catch((error: unknown) => {
      throw missing(error);
    });
  }
}

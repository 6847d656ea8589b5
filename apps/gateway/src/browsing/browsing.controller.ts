import { join } from 'node:path';
import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Settings } from '@precedent/config';
import {
  FindHostedScopes,
  GetRepositoryScope,
  ListFolderBranches,
  ListOpenPulls,
  LocateHostedRepository,
  OpenFolderBranch,
  PrecedentError,
  type ChangeRef,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { repositoryAt } from '@precedent/hosts';
import { Hosts } from '../hosts/hosts.service.js';
import { LocalChanges } from '../local/local-changes.service.js';
import { LocalRepository } from '../local/local-repository.js';
import { PrivateFolders } from '../storage/private-folders.js';
import { shown, unmergedBranches } from './branches.js';

/** What there is to review. */
@Controller()
export class BrowsingController {
  private readonly folders: PrivateFolders;

  constructor(
    private readonly hosts: Hosts,
    private readonly local: LocalChanges,
    settings: Settings,
  ) {
    this.folders = new PrivateFolders(join(settings.home, 'gateway'));
  }

  @MessagePattern(LocateHostedRepository.name)
  locate(
    @Payload() { address }: InputOf<typeof LocateHostedRepository>,
  ): OutputOf<typeof LocateHostedRepository> {
    const repository = this.hosts.repositoryAt(address);
    return { repository, scope: this.hosts.scopeOf(repository) };
  }

  @MessagePattern(GetRepositoryScope.name)
  scope(@Payload() { repository }: InputOf<typeof GetRepositoryScope>): OutputOf<typeof GetRepositoryScope> {
    return this.hosts.scopeOf(repository);
  }

  @MessagePattern(FindHostedScopes.name)
  hostedScopes(
    @Payload() { scopes, repositories }: InputOf<typeof FindHostedScopes>,
  ): OutputOf<typeof FindHostedScopes> {
    const { sites } = this.hosts;
    const hosts = sites.map(({ definition: { name }, webUrl: url }) => ({ name, url }));
    const hosted = [
      ...scopes.flatMap((scope) => repositoryAt(scope, sites) ?? []),
      ...repositories.filter(({ host }) => hosts.some(({ name }) => name === host)),
    ];
    return { hosts, scopes: hosted.map((repository) => this.hosts.scopeOf(repository)) };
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

  @MessagePattern(ListFolderBranches.name)
  async branches(
    @Payload() { scope, folder }: InputOf<typeof ListFolderBranches>,
  ): Promise<OutputOf<typeof ListFolderBranches>> {
    return unmergedBranches(await this.repositoryIn(folder, scope));
  }

  @MessagePattern(OpenFolderBranch.name)
  async open(@Payload() { scope, folder, branch }: InputOf<typeof OpenFolderBranch>): Promise<ChangeRef> {
    const repository = await this.repositoryIn(folder, scope);
    // Any other name could reach a stash, or a commit that nobody offered for review.
    const { branches } = await unmergedBranches(repository);
    if (branches.some(({ name }) => name === branch))
      return this.local.open(repository.root, { head: `refs/heads/${branch}` });
    throw new PrecedentError('not-found', `${scope} has no such unmerged branch. List its branches again.`);
  }

  private async repositoryIn(dir: string | undefined, scope: string): Promise<LocalRepository> {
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

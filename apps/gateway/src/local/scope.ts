import { digest, type Repository, type Scope } from '@precedent/contracts';
import { scopeOfRemote } from '@precedent/hosts';
import { rootCommit } from '../git/history.js';
import type { LocalRepository } from './local-repository.js';

export async function scopesOf(
  repository: LocalRepository,
): Promise<Pick<Repository, 'scope' | 'localScope' | 'checkout'>> {
  const [url, localScope] = await Promise.all([repository.remoteUrl(), localScopeOf(repository)]);
  const scope = (url === undefined ? undefined : scopeOfRemote(url)) ?? localScope;
  // With the root commit, so that another repository in the same folder is another checkout.
  return { scope, localScope, checkout: digest([repository.commonDir, localScope]) };
}

async function localScopeOf(repository: LocalRepository): Promise<Scope> {
  // The default branch comes first, so that a worktree on an orphan branch agrees with the others.
  const commit = (await repository.defaultBranch())?.commit ?? (await repository.resolve('HEAD'));
  const id =
    commit === undefined ? digest([repository.commonDir]) : await rootCommit(repository.store.git, commit);
  return `local/${id.slice(0, 12)}`;
}

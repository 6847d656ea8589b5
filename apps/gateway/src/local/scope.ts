import { digest, Scope, type Repository } from '@precedent/contracts';
import { rootCommit } from '../git/history.js';
import type { LocalRepository } from './local-repository.js';

/** Other names for a host, such as those that serve SSH on port 443. */
const SAME_HOST: Readonly<Record<string, string>> = {
  'ssh.github.com': 'github.com',
  'www.github.com': 'github.com',
  'altssh.bitbucket.org': 'bitbucket.org',
  'altssh.gitlab.com': 'gitlab.com',
  'ssh.dev.azure.com': 'dev.azure.com',
};

const URL_FORM = /^(?!file:)[a-z][a-z0-9+.-]*:\/\/(?:.*@)?(\[[^\]]+\]|[^:/]+)(?::\d*)?\/(.+)$/;
/** `git@host:owner/name`. A host of one letter is a Windows drive. */
const SCP_FORM = /^(?:[^/]*@)?(\[[^\]]+\]|[^:/@]{2,}):(?!\/\/|:)([^@]+)$/;

/** `host/owner/name` in lower case, with no credentials. A remote that is a folder has none. */
export function scopeOfRemote(url: string): Scope | undefined {
  // git ignores the query of a URL, but tokens are put there too.
  const address = url
    .trim()
    .toLowerCase()
    .replace(/[?#][^@]*$/, '');
  const [, alias, path] = URL_FORM.exec(address) ?? SCP_FORM.exec(address) ?? [];
  if (alias === undefined || path === undefined) return undefined;
  const host = Object.hasOwn(SAME_HOST, alias) ? SAME_HOST[alias] : alias;
  const name = path
    .split('/')
    .filter(Boolean)
    .join('/')
    .replace(/\/?\.git$/, '')
    // Bitbucket Data Center adds `scm` over HTTPS alone.
    .replace(/^scm\/(?=[^/]+\/[^/]+$)/, '')
    .replace(host === 'dev.azure.com' ? /^v3\/|_git\// : /^$/, '');
  return name ? Scope.safeParse([host, name].join('/')).data : undefined;
}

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

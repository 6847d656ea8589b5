import { repositoryAt, type Site } from '../hosts/addresses.js';

/** Where a scope's commits are on the web, less the id. A scope that names no host has no such place. */
export function commitPages(scope: string, sites: readonly Site[]): string | undefined {
  const repository = repositoryAt(scope, sites);
  const site = sites.find(({ name }) => name === repository?.host);
  if (repository && site) {
    const pages = site.name === 'bitbucket' ? 'commits' : 'commit';
    return `${site.webUrl}/${repository.owner}/${repository.name}/${pages}/`;
  }
  if (!/^[a-z\d-]+(\.[a-z\d-]+)+(\/[\w.-]+){2,}$/.test(scope)) return undefined;
  return `https://${scope}/${scope.startsWith('bitbucket.org/') ? 'commits' : 'commit'}/`;
}

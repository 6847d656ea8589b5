import { repositoryAt } from './addresses.js';
import type { Site } from './definition.js';
import { HOSTS } from './registry.js';

/** Where a scope's commits are on the web, less the id. A scope that names no host has no such place. */
export function commitPages(scope: string, sites: readonly Site[]): string | undefined {
  const repository = repositoryAt(scope, sites);
  const site = sites.find(({ definition }) => definition.name === repository?.host);
  if (repository && site)
    return `${site.webUrl}/${repository.owner}/${repository.name}/${site.definition.commitPage}/`;
  if (!/^[a-z\d-]+(\.[a-z\d-]+)+(\/[\w.-]+){2,}$/.test(scope)) return undefined;
  const host = HOSTS.find(({ cloud }) => cloud && scope.startsWith(`${cloud.domain}/`));
  return `https://${scope}/${host?.commitPage ?? 'commit'}/`;
}

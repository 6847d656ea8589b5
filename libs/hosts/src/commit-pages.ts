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

/** Where the lines of a scope's files are on the web, if it is on a configured host or a host's public service. */
export function filePages(
  scope: string,
  sites: readonly Site[],
): ((commit: string, path: string, line: number) => string) | undefined {
  const clouds = HOSTS.flatMap((definition) =>
    definition.cloud ? { definition, webUrl: `https://${definition.cloud.domain}` } : [],
  );
  for (const site of [...sites, ...clouds]) {
    const repository = repositoryAt(scope, [site]);
    if (!repository) continue;
    const address = `${site.webUrl}/${repository.owner}/${repository.name}`;
    return (commit, path, line) =>
      `${address}/${site.definition.filePage(commit, path.split('/').map(encodeURIComponent).join('/'), line)}`;
  }
  return undefined;
}

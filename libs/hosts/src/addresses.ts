import { PullRef, RepositoryRef, type Scope } from '@precedent/contracts';
import type { HostDefinition, Site } from './definition.js';
import { scopeOfRemote } from './remote-scope.js';

/** What a clone of it would be called, so that the terminal and the host share one memory. */
export function scopeOn({ webUrl }: Site, { owner, name }: RepositoryRef): Scope {
  const url = `${webUrl}/${owner}/${name}`;
  return scopeOfRemote(url) ?? url;
}

/** The pull request that a URL names on one of these sites, whichever of its tabs it shows. */
export function pullAt(url: string, sites: readonly Site[]): PullRef | undefined {
  const address = URL.parse(url.trim());
  for (const site of sites) {
    const root = new URL(`${site.webUrl}/`);
    if (address?.origin.replace('//www.', '//') !== root.origin.replace('//www.', '//')) continue;
    if (!address.pathname.startsWith(root.pathname)) continue;
    const pages = site.definition.pullPages.join('|');
    const form = new RegExp(String.raw`^([^/]+/.+?)/(?:${pages})/(\d+)(?:\.diff|\.patch)?(?:/|$)`);
    const [, path = '', number] = form.exec(address.pathname.slice(root.pathname.length)) ?? [];
    const pull = PullRef.safeParse({ ...repositoryOn(site.definition, path), number: Number(number) });
    if (pull.success) return pull.data;
  }
  return undefined;
}

/** Takes a URL in any form that git does, or a scope. */
export function repositoryAt(address: string, sites: readonly Site[]): RepositoryRef | undefined {
  const scope = scopeOfRemote(address) ?? address.trim().toLowerCase();
  // A site's own address may have a path, so the repository's may start at any segment.
  const paths = scope.split('/').map((_, start, segments) => segments.slice(start).join('/'));
  // A scope has no port, and two sites may differ by nothing else.
  const exact = sites.filter(({ webUrl }) => address.startsWith(`${webUrl}/`));
  return [...exact, ...sites]
    .flatMap((site) =>
      paths
        .flatMap((path) => repositoryOn(site.definition, path) ?? [])
        .filter((repository) => scopeOn(site, repository) === scope),
    )
    .at(0);
}

/** Undefined for a path that no repository on this kind of host can have. */
export function repositoryOn(host: HostDefinition, path: string): RepositoryRef | undefined {
  const groups = path.split('/');
  const name = groups.pop();
  if (groups.length > 1 && !host.hasSubgroups) return undefined;
  return RepositoryRef.safeParse({ host: host.name, owner: groups.join('/'), name }).data;
}

/** Hosts ignore case in these names. */
export function keyOf(ref: RepositoryRef | PullRef): string[] {
  const repository = [ref.host, ref.owner.toLowerCase(), ref.name.toLowerCase()];
  return 'number' in ref ? [...repository, String(ref.number)] : repository;
}

/** A host may abbreviate a commit's id. */
export function isSameCommit(one: string | undefined, other: string | undefined): boolean {
  return !!one && !!other && (one.startsWith(other) || other.startsWith(one));
}

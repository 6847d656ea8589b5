import { PullRef, RepositoryRef, type HostName, type Scope } from '@precedent/contracts';
import { scopeOfRemote } from '../local/scope.js';

export interface Site {
  readonly name: HostName;
  readonly webUrl: string;
}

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
    const [owner, name, kind = '', number = ''] = address.pathname.slice(root.pathname.length).split('/');
    const pull = PullRef.safeParse({
      host: site.name,
      owner,
      name,
      number: Number(number.replace(/\.(diff|patch)$/, '')),
    });
    if (pull.success && ['pull', 'pulls', 'pull-requests'].includes(kind)) return pull.data;
  }
  return undefined;
}

/** Takes a URL in any form that git does, or a scope. */
export function repositoryAt(address: string, sites: readonly Site[]): RepositoryRef | undefined {
  const scope = scopeOfRemote(address) ?? address.trim().toLowerCase();
  const [owner, name] = scope.split('/').slice(-2);
  // A scope has no port, and two sites may differ by nothing else.
  const exact = sites.filter(({ webUrl }) => address.startsWith(`${webUrl}/`));
  return [...exact, ...sites]
    .flatMap((site) => {
      const repository = RepositoryRef.safeParse({ host: site.name, owner, name }).data;
      return repository && scopeOn(site, repository) === scope ? repository : [];
    })
    .at(0);
}

/** Hosts ignore case in these names. */
export function keyOf(ref: RepositoryRef | PullRef): string[] {
  const repository = [ref.host, ref.owner.toLowerCase(), ref.name.toLowerCase()];
  return 'number' in ref ? [...repository, String(ref.number)] : repository;
}

/** Bitbucket abbreviates a commit's id. */
export function isSameCommit(one: string | undefined, other: string | undefined): boolean {
  return !!one && !!other && (one.startsWith(other) || other.startsWith(one));
}

import { Scope } from '@precedent/contracts';
import { HOSTS } from './registry.js';

const MAIN_DOMAINS = new Map([
  ...HOSTS.flatMap(({ cloud }) => cloud?.aliases.map((alias) => [alias, cloud.domain] as const) ?? []),
  // These have no client, but their clones are reviewed locally.
  ['altssh.gitlab.com', 'gitlab.com'],
  ['ssh.dev.azure.com', 'dev.azure.com'],
]);

export function mainDomainOf(domain: string): string {
  return MAIN_DOMAINS.get(domain) ?? domain;
}

const URL_FORM = /^(?!file:)[a-z][a-z0-9+.-]*:\/\/(?:.*@)?(\[[^\]]+\]|[^:/]+)(?::\d*)?\/(.+)$/;
/** `git@host:owner/name`. A host of one letter is a Windows drive. */
const SCP_FORM = /^(?:[^/]*@)?(\[[^\]]+\]|[^:/@]{2,}):(?!\/\/|:)([^@]+)$/;

/** The domain and the whole path, as `host/owner/name`, in lower case, with no credentials. A remote that is a folder has none. */
export function scopeOfRemote(url: string): Scope | undefined {
  // git ignores the query of a URL, but tokens are put there too.
  const address = url
    .trim()
    .toLowerCase()
    .replace(/[?#][^@]*$/, '');
  const [, alias, path] = URL_FORM.exec(address) ?? SCP_FORM.exec(address) ?? [];
  if (alias === undefined || path === undefined) return undefined;
  const host = mainDomainOf(alias);
  const name = path
    .split('/')
    .filter(Boolean)
    .join('/')
    .replace(/\/?\.git$/, '')
    // Some servers put `scm` before the path over HTTPS, and not over SSH.
    .replace(/^scm\/(?=[^/]+\/[^/]+$)/, '')
    .replace(host === 'dev.azure.com' ? /^v3\/|_git\// : /^$/, '');
  return name ? Scope.safeParse([host, name].join('/')).data : undefined;
}

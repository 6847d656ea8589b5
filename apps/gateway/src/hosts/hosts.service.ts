import { Injectable } from '@nestjs/common';
import { Cache } from '@precedent/cache';
import { Settings } from '@precedent/config';
import { HostName, PrecedentError, type PullRef, type RepositoryRef, type Scope } from '@precedent/contracts';
import { pullAt, repositoryAt, scopeOn, type Site } from './addresses.js';
import type { Host } from './host.js';

const SETTINGS: Record<HostName, string> = {
  github: 'GITHUB_TOKEN',
  bitbucket: 'BITBUCKET_TOKEN',
  gitea: 'GITEA_URL and GITEA_TOKEN',
};

/** The configured hosts. An address from outside only ever chooses among them. */
@Injectable()
export class Hosts {
  private readonly opened = new Map<HostName, Promise<Host>>();

  constructor(
    private readonly settings: Settings,
    private readonly cache: Cache,
  ) {}

  get sites(): Site[] {
    return HostName.options.flatMap((name) => {
      const configured = this.settings.hosts[name];
      return configured ? { name, webUrl: configured.webUrl } : [];
    });
  }

  of({ host: name }: Pick<RepositoryRef, 'host'>): Promise<Host> {
    const host = this.opened.get(name) ?? this.open(name);
    this.opened.set(name, host);
    return host;
  }

  scopeOf(repository: RepositoryRef): Scope {
    const site = this.sites.find(({ name }) => name === repository.host);
    if (!site) throw notConfigured(repository.host);
    return scopeOn(site, repository);
  }

  pullAt(url: string): PullRef {
    return pullAt(url, this.sites) ?? this.refuse('a pull request');
  }

  repositoryAt(address: string): RepositoryRef {
    return repositoryAt(address, this.sites) ?? this.refuse('a repository');
  }

  /** Loaded on first use, so that a local review waits for none of them. */
  private async open(name: HostName): Promise<Host> {
    const { github, bitbucket, gitea } = this.settings.hosts;
    if (name === 'github' && github)
      return new (await import('./github/github.host.js')).GitHubHost(github, this.cache);
    if (name === 'gitea' && gitea)
      return new (await import('./gitea/gitea.host.js')).GiteaHost(gitea, this.cache);
    if (name === 'bitbucket' && bitbucket)
      return new (await import('./bitbucket/bitbucket.host.js')).BitbucketHost(bitbucket, this.cache);
    throw notConfigured(name);
  }

  /** The address is not repeated, as it may hold a token. */
  private refuse(what: string): never {
    const known = this.sites.map(({ webUrl }) => webUrl).join(' or ');
    const advice = `For another host, set ${Object.values(SETTINGS).join('; or ')}.`;
    throw new PrecedentError(
      'invalid-input',
      `That is not the URL of ${what} on ${known || 'a configured host'}. ${advice}`,
    );
  }
}

function notConfigured(name: HostName): PrecedentError {
  return new PrecedentError('invalid-input', `The host ${name} is not configured. Set ${SETTINGS[name]}.`);
}

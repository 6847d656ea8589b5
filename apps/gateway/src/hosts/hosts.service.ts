import { Injectable } from '@nestjs/common';
import { Cache } from '@precedent/cache';
import { Settings } from '@precedent/config';
import {
  PrecedentError,
  type HostName,
  type PullRef,
  type RepositoryRef,
  type Scope,
} from '@precedent/contracts';
import {
  hostNamed,
  HOSTS,
  pullAt,
  repositoryAt,
  repositoryOn,
  scopeOn,
  type ConfiguredHost,
  type Host,
  type Site,
} from '@precedent/hosts';

/** The configured hosts. An address from outside only ever chooses among them. */
@Injectable()
export class Hosts {
  private readonly opened = new Map<HostName, Promise<Host>>();

  constructor(
    private readonly settings: Settings,
    private readonly cache: Cache,
  ) {}

  get sites(): readonly Site[] {
    return this.settings.hosts.configured;
  }

  async of(repository: RepositoryRef): Promise<Host> {
    const configured = this.configuredFor(repository);
    const host = this.opened.get(repository.host) ?? configured.open(this.cache);
    this.opened.set(repository.host, host);
    return host;
  }

  scopeOf(repository: RepositoryRef): Scope {
    return scopeOn(this.configuredFor(repository), repository);
  }

  pullAt(url: string): PullRef {
    return pullAt(url, this.sites) ?? this.refuse('a pull request');
  }

  repositoryAt(address: string): RepositoryRef {
    return repositoryAt(address, this.sites) ?? this.refuse('a repository');
  }

  private configuredFor({ host, owner, name }: RepositoryRef): ConfiguredHost {
    const configured = this.settings.hosts.configured.find(({ definition }) => definition.name === host);
    if (!configured) throw notConfigured(host);
    // On a host without subgroups, a longer path would reach into another repository's API.
    if (repositoryOn(configured.definition, `${owner}/${name}`)) return configured;
    throw new PrecedentError(
      'invalid-input',
      `The host ${host} has no subgroups. Name one owner, with no slash.`,
    );
  }

  /** The address is not repeated, as it may hold a token. */
  private refuse(what: string): never {
    const known = this.sites.map(({ webUrl }) => webUrl).join(' or ');
    const advice = `For another host, set ${HOSTS.map((host) => host.requiredSettings).join('; or ')}.`;
    throw new PrecedentError(
      'invalid-input',
      `That is not the URL of ${what} on ${known || 'a configured host'}. ${advice}`,
    );
  }
}

function notConfigured(name: HostName): PrecedentError {
  const required = hostNamed(name)?.requiredSettings;
  const advice = required ? `Set ${required}.` : `Name one of: ${HOSTS.map((host) => host.name).join(', ')}.`;
  return new PrecedentError('invalid-input', `The host ${name} is not configured. ${advice}`);
}

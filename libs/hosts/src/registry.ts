import type { HostName } from '@precedent/contracts';
import { bitbucket } from './bitbucket/definition.js';
import type { HostDefinition } from './definition.js';
import { gitea } from './gitea/definition.js';
import { github } from './github/definition.js';

/** Every kind of host. To add one, give it a folder beside this file, and list its definition here. */
export const HOSTS: readonly HostDefinition[] = [github, bitbucket, gitea];

export function hostNamed(name: HostName): HostDefinition | undefined {
  return HOSTS.find((host) => host.name === name);
}

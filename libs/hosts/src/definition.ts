import type { Cache } from '@precedent/cache';
import type { HostName } from '@precedent/contracts';
import type { z } from 'zod';
import type { Host } from './host.js';
import type { Webhook } from './webhooks/webhook.js';

/** All that the rest of Precedent knows of one kind of host. Each host's folder has one, in `definition.ts`. */
export interface HostDefinition<Env = Readonly<Record<string, unknown>>> {
  /** It is in stored keys, metrics and the webhook's path, so it never changes. */
  readonly name: HostName;
  /** As people write it. */
  readonly label: string;
  /** The public service, with the other domains that its remotes use, such as one for SSH on port 443. */
  readonly cloud?: { readonly domain: string; readonly aliases: readonly string[] };
  /** Whether a repository's path may have more segments than `owner/name`. */
  readonly hasSubgroups: boolean;
  /** What stands between a repository's address and a pull request's number. */
  readonly pullPages: readonly string[];
  /** What stands between a repository's address and a commit's id. */
  readonly commitPage: string;
  /** What follows a repository's address, for one line of a file's source. `path` is already encoded. */
  filePage(commit: string, path: string, line: number): string;
  /** What PRECEDENT_TEACHERS names an account by. It must be something that nobody else can take. */
  readonly teachersListedBy: 'id' | 'login';
  readonly webhook: Webhook;

  /** Its settings, by the names of their environment variables. */
  readonly variables: z.ZodObject;
  /** The least that must be set, to follow the word "Set" in advice. */
  readonly requiredSettings: string;
  /** Undefined without credentials. Throws when the settings contradict each other. */
  configure(env: Env): Connection | undefined;
}

/** One host as an operator has set it up. */
export interface Connection {
  /** Where people and git find repositories. It does not end in a slash. */
  readonly webUrl: string;
  /** So that it can be kept out of answers. Undefined where tokens are issued as they are needed. */
  readonly token: string | undefined;
  /** Loads the client with `import()`, so that a local review does not wait for it. */
  open(cache: Cache): Promise<Host>;
}

export interface Site {
  readonly definition: HostDefinition;
  readonly webUrl: string;
}

export type ConfiguredHost = Site & Connection;

import type { z } from 'zod';
import type { HostDefinition } from '../definition.js';
import { settingsOf, Variables } from './settings.js';
import { webhook } from './webhook.js';

export const bitbucket: HostDefinition<z.infer<typeof Variables>> = {
  name: 'bitbucket',
  label: 'Bitbucket',
  cloud: { domain: 'bitbucket.org', aliases: ['altssh.bitbucket.org'] },
  hasSubgroups: false,
  pullPages: ['pull-requests'],
  commitPage: 'commits',
  filePage: (commit, path, line) => `src/${commit}/${path}#lines-${line}`,
  // Anybody may take any nickname.
  teachersListedBy: 'id',
  webhook,
  variables: Variables,
  requiredSettings: 'BITBUCKET_TOKEN',

  configure(env) {
    const settings = settingsOf(env);
    if (!settings) return undefined;
    return {
      webUrl: settings.webUrl,
      token: settings.token,
      open: async (cache) => new (await import('./bitbucket.host.js')).BitbucketHost(settings, cache),
    };
  },
};

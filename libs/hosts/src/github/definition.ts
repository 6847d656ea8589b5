import type { z } from 'zod';
import type { HostDefinition } from '../definition.js';
import { settingsOf, Variables } from './settings.js';
import { webhook } from './webhook.js';

export const github: HostDefinition<z.infer<typeof Variables>> = {
  name: 'github',
  label: 'GitHub',
  cloud: { domain: 'github.com', aliases: ['ssh.github.com', 'www.github.com'] },
  hasSubgroups: false,
  pullPages: ['pull', 'pulls'],
  commitPage: 'commit',
  filePage: (commit, path, line) => `blob/${commit}/${path}?plain=1#L${line}`,
  teachersListedBy: 'login',
  webhook,
  variables: Variables,
  requiredSettings: 'GITHUB_TOKEN',

  configure(env) {
    const settings = settingsOf(env);
    if (!settings) return undefined;
    return {
      webUrl: settings.webUrl,
      token: 'token' in settings.auth ? settings.auth.token : undefined,
      open: async (cache) => new (await import('./github.host.js')).GitHubHost(settings, cache),
    };
  },
};

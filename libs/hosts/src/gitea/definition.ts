import type { z } from 'zod';
import type { HostDefinition } from '../definition.js';
import { settingsOf, Variables } from './settings.js';
import { webhook } from './webhook.js';

export const gitea: HostDefinition<z.infer<typeof Variables>> = {
  name: 'gitea',
  label: 'Gitea',
  hasSubgroups: false,
  pullPages: ['pulls', 'pull'],
  commitPage: 'commit',
  filePage: (commit, path, line) => `src/commit/${commit}/${path}?display=source#L${line}`,
  teachersListedBy: 'login',
  webhook,
  variables: Variables,
  requiredSettings: 'GITEA_URL and GITEA_TOKEN',

  configure(env) {
    const settings = settingsOf(env);
    if (!settings) return undefined;
    return {
      webUrl: settings.webUrl,
      token: settings.token,
      open: async (cache) => new (await import('./gitea.host.js')).GiteaHost(settings, cache),
    };
  },
};

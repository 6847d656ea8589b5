import type { HostName } from '@precedent/contracts';
import type { WebhookHost } from '../webhook-host.js';
import { bitbucket } from './bitbucket.js';
import { gitea } from './gitea.js';
import { github } from './github.js';

export const HOSTS: Readonly<Record<HostName, WebhookHost>> = { github, bitbucket, gitea };

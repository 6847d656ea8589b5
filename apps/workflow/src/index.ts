import type { ServiceDefinition } from '@precedent/service';
import { WATCHED_REPOSITORIES } from './sweep/watchlist.store.js';
import { WorkflowModule } from './workflow.module.js';

export const workflow: ServiceDefinition = {
  name: 'workflow',
  module: WorkflowModule,
  waitsFor: ['gateway', 'memory'],
  recordKinds: [WATCHED_REPOSITORIES],
};

import type { ServiceDefinition } from '@precedent/service';
import { LEARNING_SPEND } from './learning/daily-budget.service.js';
import { LEARNING_RUNS } from './learning/learning-runs.store.js';
import { WATCHED_REPOSITORIES } from './repositories/watchlist.store.js';
import { WorkflowModule } from './workflow.module.js';

export const workflow: ServiceDefinition = {
  name: 'workflow',
  module: WorkflowModule,
  waitsFor: ['gateway', 'memory'],
  recordKinds: [LEARNING_RUNS, LEARNING_SPEND, WATCHED_REPOSITORIES],
};

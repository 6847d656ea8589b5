import type { ServiceDefinition } from '@precedent/service';
import { WorkflowModule } from './workflow.module.js';

export const workflow: ServiceDefinition = { name: 'workflow', module: WorkflowModule };

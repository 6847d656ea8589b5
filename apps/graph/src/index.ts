import type { ServiceDefinition } from '@precedent/service';
import { GraphModule } from './graph.module.js';

export const graph: ServiceDefinition = { name: 'graph', module: GraphModule };

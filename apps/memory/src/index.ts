import type { ServiceDefinition } from '@precedent/service';
import { MemoryModule } from './memory.module.js';

export const memory: ServiceDefinition = { name: 'memory', module: MemoryModule };

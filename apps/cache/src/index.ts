import type { ServiceDefinition } from '@precedent/service';
import { CacheModule } from './cache.module.js';

export const reviewCache: ServiceDefinition = { name: 'cache', module: CacheModule };

import type { ServiceDefinition } from '@precedent/service';
import { ConsoleModule } from './console.module.js';

export const webConsole: ServiceDefinition = { name: 'console', module: ConsoleModule };

import type { ServiceDefinition } from '@precedent/service';
import { NotifierModule } from './notifier.module.js';

export const notifier: ServiceDefinition = { name: 'notifier', module: NotifierModule };

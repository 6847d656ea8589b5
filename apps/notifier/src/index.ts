import type { ServiceDefinition } from '@precedent/service';
import { NotifierModule } from './notifier.module.js';
import { PENDING_REPLIES } from './posts/pending-replies.service.js';

export const notifier: ServiceDefinition = {
  name: 'notifier',
  module: NotifierModule,
  recordKinds: [PENDING_REPLIES],
};

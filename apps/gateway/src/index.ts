import type { ServiceDefinition } from '@precedent/service';
import { GatewayModule } from './gateway.module.js';
import { PATCHES, PATCH_PARTS } from './patch/patches.service.js';

export const gateway: ServiceDefinition = {
  name: 'gateway',
  module: GatewayModule,
  recordKinds: [PATCHES, PATCH_PARTS],
};

import type { ServiceDefinition } from '@precedent/service';
import { GatewayModule } from './gateway.module.js';

export const gateway: ServiceDefinition = { name: 'gateway', module: GatewayModule };

export { envOf, SERVICE_NAMES } from './chart-files.js';
export { describeWithGuardedNats, GuardedNats } from './guarded-nats.js';
export { freePort } from '../servers/loopback.js';

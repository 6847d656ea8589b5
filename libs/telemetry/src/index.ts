export * from './log.js';
export * from './metrics.js';
export { asService } from './service-name.js';
export * from './spans.js';
export * from './stores.js';
export * from './start-telemetry.js';

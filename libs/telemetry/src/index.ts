export * from './log.js';
export * from './metrics.js';
export * from './spans.js';
export * from './start-telemetry.js';

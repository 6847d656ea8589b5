export * from './in-time.js';
export * from './ports.js';
export * from './run-service.js';
export * from './runtime.js';
export * from './start-server.js';
export * from './start-service.js';

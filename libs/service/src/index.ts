export * from './ports.js';
export * from './start-service.js';

export * from './checks.js';
export * from './definitions.js';
export * from './history.js';
export * from './impact.js';

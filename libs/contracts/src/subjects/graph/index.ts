export * from './checks.js';
export * from './history.js';
export * from './impact.js';

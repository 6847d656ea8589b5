export * from './checks.js';
export * from './history.js';

export * from './cache.js';
export * from './open.js';

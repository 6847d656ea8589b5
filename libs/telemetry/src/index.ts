export * from './log.js';
export * from './spans.js';

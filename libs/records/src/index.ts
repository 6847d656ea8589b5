export * from './open.js';
export * from './records.js';
export { withLease } from './lease.js';

export { DATA_FORMAT, refuseNewerFormat } from './data-format.js';
export { toStored } from './format.js';
export { halfRestored } from './jetstream/format-mark.js';
export { confirmLease, LEASES, pruneLeases, withLease } from './lease.js';
export * from './open.js';
export * from './records.js';
export { Turns } from './turns.js';
export type * from './whole-store.js';

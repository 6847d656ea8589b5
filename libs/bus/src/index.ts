export * from './bus.js';
export { DeadLetter, EventAbandoned } from './dead-letter.js';
export { untilOf } from './messages/retries.js';
export { formerConsumer } from './moved-consumers.js';
export * from './nest/bus.server.js';
export * from './nest/rethrow.filter.js';
export * from './open.js';
export { isNotRunning } from './transport.js';
export type { BusOptions } from './transport-bus.js';

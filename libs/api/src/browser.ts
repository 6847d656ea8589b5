// All of the table's types, and the few values that need neither zod nor Node.
export type * from './index.js';
export { mayActAs } from './roles.js';
export { CSRF_HEADER, requestOf } from './wire.js';

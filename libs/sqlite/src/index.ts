export { eraseDeleted, openDatabase, type DatabaseOptions } from './database.js';
export { explainingErrors } from './errors.js';
export { tryLock, type Lock } from './lock.js';
export { transaction } from './transaction.js';
export { prepared } from './prepared.js';

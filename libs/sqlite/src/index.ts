export { compact, eraseDeleted, openDatabase } from './database.js';
export { explainingErrors, isUnwritable } from './errors.js';
export { openToRead } from './open-to-read.js';
export { tryLock, type Lock } from './lock.js';
export { transaction } from './transaction.js';
export { prepared } from './prepared.js';

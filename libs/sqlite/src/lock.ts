import { connect } from './connect.js';
import { explainingErrors, isBusy } from './errors.js';

export interface Lock {
  release(): void;
}

/** Lets one of two processes that start together win, where failing at once could turn both away. */
const CONTENTION_MS = 200;

/**
 * Takes an exclusive lock on a file, or gives undefined when somebody holds it.
 * The operating system keeps the lock, so it ends with the process, however that ends.
 */
export function tryLock(path: string): Lock | undefined {
  return explainingErrors(path, () => {
    const db = connect(path, { timeout: CONTENTION_MS });
    try {
      // A journal on disk would outlive a holder that is killed.
      db.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    } catch (error) {
      db.close();
      if (isBusy(error)) return undefined;
      throw error;
    }
    return {
      release: () => {
        db.close();
      },
    };
  });
}

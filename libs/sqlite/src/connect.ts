import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import type { DatabaseSync, DatabaseSyncOptions } from 'node:sqlite';
import { propertyOf } from './errors.js';

/** Opens a file that only its owner can read, creating it and its folder where they are missing. */
export function connect(path: string | URL, options: DatabaseSyncOptions): DatabaseSync {
  if (typeof path === 'string' && path !== ':memory:') createPrivately(path);
  return new (loadQuietly().DatabaseSync)(path, options);
}

function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    // Never opens an existing file: closing any descriptor of it would drop this process's locks on it.
    closeSync(openSync(path, 'wx', 0o600));
  } catch (error) {
    if (propertyOf(error, 'code') !== 'EEXIST') throw error;
  }
}

/** Earlier releases of Node 24 print an experimental warning as this module loads. */
function loadQuietly(): typeof import('node:sqlite') {
  const emitWarning = process.emitWarning.bind(process);
  process.emitWarning = () => undefined;
  try {
    return process.getBuiltinModule('node:sqlite');
  } finally {
    process.emitWarning = emitWarning;
  }
}

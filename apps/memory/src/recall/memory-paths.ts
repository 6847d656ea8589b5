import { posix } from 'node:path';
import { coveredBy } from '@precedent/config';
import { GLOB } from '../indexing/tags.js';

const MAX_PATTERN_LENGTH = 1000;

/** Tells the files that are, or are under, a memory's path. With no path there are none. */
export function coverageOf(path: string): (file: string) => boolean {
  return path && path.length <= MAX_PATTERN_LENGTH ? coveredBy(path) : () => false;
}

/** A single file is where a lesson came up, while a folder or a pattern is where it holds. */
export function isFolderOrPattern(path: string): boolean {
  return path !== '' && (GLOB.test(path) || !posix.extname(path) || path.endsWith('/'));
}

import { posix } from 'node:path';
import { languageOf } from '@precedent/source';
import { roleOf } from '../change/risk.js';

const TARGETS =
  /\b(prod(uction)?|live|staging|dev(elopment)?|local|sample|debug|release|client|server|public|linux|unix|darwin|windows)\b/g;

/**
 * What a path says of the code in it: `DEBUG = True` is no fault in `dev.py`, nor `require` in `.cjs`. A file with no
 * grammar is often configuration, whose path is all that says what it is.
 */
export function pathTraits(path: string): string[] {
  if (!languageOf(path)) return [path];
  const targets = path.toLowerCase().replaceAll('_', ' ').match(TARGETS) ?? [];
  return [posix.extname(path) || posix.basename(path), String(roleOf(path)), ...new Set(targets.sort())];
}

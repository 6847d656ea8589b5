import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** A plain folder will not do: git would take it for the repository around it. */
export function isClone(dir: string): boolean {
  const has = (name: string): boolean => existsSync(join(dir, name));
  return has('.git') || (has('HEAD') && has('objects'));
}

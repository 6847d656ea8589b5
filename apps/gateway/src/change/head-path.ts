import { posix } from 'node:path';
import { PrecedentError } from '@precedent/contracts';

/** Tidies a path that a model or a person typed, such as `./src//a.ts`. The top itself is `.`. */
export function headPath(typed: string): string {
  const path = posix.normalize(typed).replace(/(?<=.)\/$/, '');
  if (path.startsWith('/') || `${path}/`.startsWith('../') || path.includes('\0')) {
    throw new PrecedentError(
      'invalid-input',
      `${JSON.stringify(typed)} is not in the repository. Give a path from its top, such as src/main.ts.`,
    );
  }
  return path;
}

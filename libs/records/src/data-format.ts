import { PrecedentError } from '@precedent/contracts';

/**
 * The format of the records as a whole. Raise it with every migration of a kind: an older Precedent then
 * refuses the store as it starts, and a backup before it writes, and not at the first such record that it meets.
 */
export const DATA_FORMAT = 2;

export function refuseNewerFormat(what: string, format: number, known: number): void {
  if (format <= known) return;
  throw new PrecedentError(
    'conflict',
    `${what} was written by a newer Precedent (format ${format}; this one reads up to ${known}). Upgrade Precedent.`,
  );
}

import type { Reach } from '@precedent/contracts';

/** A rejection with no reason says nothing about other code. */
export function reachOf(reason: string | undefined): Reach {
  return reason ? 'kind' : 'once';
}

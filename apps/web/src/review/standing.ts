import type { Review, Severity } from '@precedent/contracts';

export type Standing = 'failed' | 'partial' | 'unread' | 'findings' | 'unsettled' | 'clean';

export interface Outcome extends Pick<Review, 'status' | 'model' | 'verdict'> {
  findings: readonly { severity: Severity }[];
}

/** The server says this only when nothing at all is open, on this push or an earlier one. */
const ALL_CLEAR = 'Nothing to raise.';

/** How a review may look. It is clean only if it is complete, a model read the code, and nothing is open. */
export function standingOf({ status, model, verdict, findings }: Outcome): Standing {
  if (status !== 'complete') return status;
  if (model === null) return 'unread';
  if (findings.length > 0) return 'findings';
  return verdict === ALL_CLEAR ? 'clean' : 'unsettled';
}

import type { Review, TrackedFinding, Tracking } from '@precedent/contracts';

/** A later push restores a finding from its marker, so that holds its latest words. */
const RESTATED = [
  'state',
  'path',
  'symbol',
  'severity',
  'title',
  'impact',
  'fix',
  'quoteDigest',
  'unitDigest',
  'contextDigest',
] as const;

/**
 * What the pull request should show once this review is posted. The host may have moved on while the review
 * ran: another review's findings stay, and so does a rejection that this one did not know of.
 */
export function afterReview({ pull }: Review, onHost: Tracking): Tracking {
  const tracking = pull?.tracking ?? onHost;
  const findings = new Map<string, TrackedFinding>(onHost.findings.map((finding) => [finding.id, finding]));
  for (const { wasRejected, ...finding } of tracking.findings) {
    if (findings.get(finding.id)?.state !== 'rejected' || wasRejected) findings.set(finding.id, finding);
  }
  return { ...tracking, findings: [...findings.values()] };
}

/** Whether its marker has to be written again. Its line is worked out afresh, and may drift. */
export function hasChanged(before: TrackedFinding, after: TrackedFinding): boolean {
  return RESTATED.some((field) => before[field] !== after[field]);
}

import type { Review, TrackedFinding, Tracking } from '@precedent/contracts';

/**
 * What the pull request should show once this review is posted. The host may have moved on while the review
 * ran: another review's findings stay, and so does a rejection, unless a vulnerability is raised on new code.
 */
export function afterReview({ pull, findings: raised }: Review, onHost: Tracking): Tracking {
  const tracking = pull?.tracking ?? onHost;
  const findings = new Map<string, TrackedFinding>(onHost.findings.map((finding) => [finding.id, finding]));
  for (const finding of tracking.findings) {
    const reopens = finding.category === 'security' && raised.some(({ id }) => id === finding.id);
    if (findings.get(finding.id)?.state !== 'rejected' || reopens) findings.set(finding.id, finding);
  }
  return { units: tracking.units, findings: [...findings.values()] };
}

/** Whether its marker has to be written again. Its line is worked out afresh, and may drift. */
export function hasChanged(before: TrackedFinding, after: TrackedFinding): boolean {
  return (['state', 'path', 'symbol', 'quoteDigest', 'unitDigest'] as const).some(
    (field) => before[field] !== after[field],
  );
}

import type { FindingFacts, Rejection } from '@precedent/contracts';
import { isSecurityFinding } from '../store/present.js';

/** The rejection of this very finding, if it still holds. For security it ends when the code changes. */
export function ownRejection(finding: FindingFacts, rejections: readonly Rejection[]): Rejection | undefined {
  const own = rejections.find((rejection) => rejection.verdict?.finding.id === finding.id);
  return isSecurityFinding(finding) && !own?.verdict?.codeHashes.includes(finding.codeHash) ? undefined : own;
}

/** Rejections that withhold this finding if they describe the same issue: those about the same code. */
export function nearbyRejections(finding: FindingFacts, rejections: readonly Rejection[]): Rejection[] {
  if (isSecurityFinding(finding)) return [];
  return rejections.filter(({ verdict }) => {
    if (!verdict) return false;
    const { finding: rejected, codeHashes } = verdict;
    const isSamePlace = rejected.symbol === finding.symbol || shareALine(rejected.quote, finding.quote);
    return codeHashes.includes(finding.codeHash) || (rejected.path === finding.path && isSamePlace);
  });
}

export function reasonFor({ by, createdAt, reason }: Rejection): string {
  return `Rejected${by ? ` by ${by}` : ''} on ${createdAt.slice(0, 10)}${reason ? `: ${reason}` : '.'}`;
}

function shareALine(a: string, b: string): boolean {
  return !linesOf(a).isDisjointFrom(linesOf(b));
}

/** A lone bracket is in every function, and does not count. */
function linesOf(quote: string): Set<string> {
  const lines = quote.split('\n').map((line) => line.trim());
  return new Set(lines.filter((line) => /\p{L}/u.test(line)));
}

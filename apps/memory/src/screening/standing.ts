import type { FindingFacts, Rejection } from '@precedent/contracts';

/** Where a finding is, seen from a rejected one. `look-alike` is an equal line that may be another. */
export type Standing = 'same-line' | 'look-alike' | 'same-function' | 'elsewhere';

export function standingOf(finding: FindingFacts, { verdict }: Rejection): Standing {
  if (!verdict) return 'elsewhere';
  const { finding: rejected, codeHashes } = verdict;
  if (rejected.id === finding.id) return 'same-line';
  const unchanged = codeHashes.includes(finding.codeHash);
  const inOneFile = rejected.path === finding.path;
  if (!unchanged && !inOneFile) return 'elsewhere';

  const onOneLine = !linesOf(rejected.quote).isDisjointFrom(linesOf(finding.quote));
  if (rejected.symbol === undefined || finding.symbol === undefined) {
    return onOneLine ? (unchanged ? 'same-line' : 'look-alike') : 'elsewhere';
  }
  if (rejected.symbol !== finding.symbol) return 'elsewhere';
  return onOneLine ? 'same-line' : 'same-function';
}

/** A lone bracket is in every function, and does not count. */
function linesOf(quote: string): Set<string> {
  const lines = quote.split('\n').map((line) => line.trim());
  return new Set(lines.filter((line) => /\p{L}/u.test(line)));
}

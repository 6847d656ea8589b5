import type { FindingFacts, Rejection } from '@precedent/contracts';

/**
 * Where a finding is, seen from a rejected one.
 * - `same-code`: on the rejected lines, with the code around them as it was.
 * - `edited-code`: on the rejected lines. The code around them has changed, but has lost nothing that led up to them.
 * - `nearby`: elsewhere in that function, or on those lines after an edit that may have removed a guard.
 */
export type Place = 'same-code' | 'edited-code' | 'nearby' | 'elsewhere';

/** Fewer than a finding records, so that added lines do not push these out of view. */
const LEAD_IN_LINES = 15;

/** `isRaisedItself` says that the review has a finding with the rejected id, so that any other is another. */
export function placeOf(finding: FindingFacts, { verdict }: Rejection, isRaisedItself: boolean): Place {
  if (!verdict) return 'elsewhere';
  const { finding: rejected, codeHashes } = verdict;
  const isUnchanged = codeHashes.includes(finding.codeHash);

  if (rejected.id === finding.id || (!isRaisedItself && isOnSameLines(finding, rejected))) {
    if (isUnchanged || hasSameSurroundings(finding, rejected)) return 'same-code';
    // What a check or the history finds is in the lines themselves.
    return finding.source !== 'model' || keepsLeadIn(finding, rejected) ? 'edited-code' : 'nearby';
  }
  if (!isUnchanged && rejected.path !== finding.path) return 'elsewhere';
  const areNamed = rejected.symbol !== undefined && finding.symbol !== undefined;
  const sharesLine = linesOf(rejected.quote).some((line) => linesOf(finding.quote).includes(line));
  return (areNamed ? rejected.symbol === finding.symbol : sharesLine) ? 'nearby' : 'elsewhere';
}

/** An id depends on the scope and the data folder, so a rejection that was moved or imported is matched by its code. */
function isOnSameLines(finding: FindingFacts, rejected: FindingFacts): boolean {
  const { path, symbol, source, quote, around } = rejected;
  if (finding.path !== path || finding.symbol !== symbol || finding.source !== source) return false;
  if (!areEqual(linesOf(finding.quote), linesOf(quote))) return false;
  // The line above tells equal lines apart. Code needs no such help, as it raises every one of them.
  if (!around || !finding.around) return source !== 'model';
  return linesOf(around.above).at(-1) === linesOf(finding.around.above).at(-1);
}

function hasSameSurroundings(finding: FindingFacts, rejected: FindingFacts): boolean {
  const [now, then] = [finding, rejected].map(
    (one) => one.around && withoutName([one.around.above, one.quote, one.around.below].join('\n'), one),
  );
  return now !== undefined && then !== undefined && areEqual(now, then);
}

function keepsLeadIn(finding: FindingFacts, rejected: FindingFacts): boolean {
  if (!finding.around || !rejected.around) return false;
  const now = withoutName(finding.around.above, finding);
  return withoutName(rejected.around.above, rejected)
    .slice(-LEAD_IN_LINES)
    .every((line) => now.includes(line));
}

/** Renaming a function leaves it the same code. */
function withoutName(code: string, { symbol }: FindingFacts): string[] {
  const name = symbol?.split('.').at(-1);
  return linesOf(name ? code.replace(new RegExp(`\\b${RegExp.escape(name)}\\b`, 'g'), '') : code);
}

/** A blank line or a lone bracket is in every function, and does not count. */
function linesOf(code: string): string[] {
  return code
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
}

function areEqual(a: readonly string[], b: readonly string[]): boolean {
  return a.join('\n') === b.join('\n');
}

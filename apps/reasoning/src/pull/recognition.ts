import type { Finding, Remark, TrackedFinding, Withheld } from '@precedent/contracts';
import type { Identified } from '../grounding/candidate.js';
import type { SameIssue } from '../identity/same-issue.js';
import { quoteDigest } from './digests.js';

/** People and models anchor one thought a few lines apart. */
const NEARBY_LINES = 3;

/**
 * Gives a finding the id under which it stands on the pull request already. Ids are worked out from what a
 * data folder knows, and the host may know more: a CI job starts with an empty one.
 */
export async function recognise(
  findings: readonly Identified[],
  earlier: readonly TrackedFinding[],
  sameIssue: SameIssue,
): Promise<Identified[]> {
  const unclaimed = new Set(earlier.filter(({ id }) => !findings.some((finding) => finding.id === id)));
  const recognised: Identified[] = [];
  for (const finding of findings) {
    const isKnown = finding.source !== 'model' || earlier.some(({ id }) => id === finding.id);
    const twin = isKnown ? undefined : await twinOf(finding, [...unclaimed], sameIssue);
    if (twin) unclaimed.delete(twin);
    recognised.push(twin ? { ...finding, id: twin.id } : finding);
  }
  return recognised;
}

/** What a person has said already. Nobody's remark can keep a vulnerability from being raised. */
export async function repeatsAmong(
  findings: readonly Identified[],
  remarks: readonly Remark[],
  sameIssue: SameIssue,
): Promise<Withheld[]> {
  const repeats: Withheld[] = [];
  for (const finding of findings) {
    const { id, title, path, line, category } = finding;
    const near = category === 'security' ? [] : remarks.filter((remark) => isNear(finding, remark));
    const scores = await sameIssue(
      finding,
      near.map(({ text }) => ({ category, title: text, impact: '', fix: '' })),
    );
    const remark = near.find((_, at) => scores[at]);
    if (remark)
      repeats.push({
        findingId: id,
        title,
        path,
        line,
        reason: `Somebody has raised it already: ${remark.url}`,
      });
  }
  return repeats;
}

async function twinOf(
  finding: Identified,
  earlier: readonly TrackedFinding[],
  sameIssue: SameIssue,
): Promise<TrackedFinding | undefined> {
  const isSecurity = finding.category === 'security';
  const quoted = quoteDigest(finding.quote.split('\n'));
  const near = earlier.filter(
    (other) =>
      other.source === 'model' &&
      (other.category === 'security') === isSecurity &&
      [finding.path, finding.oldPath].includes(other.path) &&
      (finding.symbol !== undefined && other.symbol !== undefined
        ? other.symbol === finding.symbol
        : other.quoteDigest === quoted || isNear(finding, other)),
  );
  const scores = await sameIssue(finding, near);
  const best = Math.max(0, ...scores);
  if (best > 0) return near[scores.indexOf(best)];
  // The model was asked to repeat what still holds. One finding of a kind on the same lines is that one, reworded.
  return near.find(
    (other) =>
      !isSecurity &&
      other.state === 'open' &&
      other.quoteDigest === quoted &&
      other.category === finding.category,
  );
}

function isNear(
  { path, line, endLine }: Pick<Finding, 'path' | 'line' | 'endLine'>,
  other: Pick<Remark, 'path' | 'line'>,
): boolean {
  const at = other.line ?? line;
  return other.path === path && at >= line - NEARBY_LINES && at <= endLine + NEARBY_LINES;
}

import { digest, type Finding, type Remark, type TrackedFinding, type Withheld } from '@precedent/contracts';
import type { Identified } from '../grounding/candidate.js';
import type { SameIssue } from '../identity/same-issue.js';
import { quoteDigest } from './digests.js';

/** People and models anchor one thought a few lines apart. */
const NEARBY_LINES = 3;

/** What a pull request has had so far. */
export interface Earlier {
  readonly findings: readonly TrackedFinding[];
  /** The paths of the change as it is now. A file that it added and then renamed has left no trace there. */
  readonly paths: ReadonlySet<string>;
  /** The ids that this data folder has itself given out before. */
  readonly knownIds: ReadonlySet<string>;
}

/**
 * Gives a finding the id that it was posted under before, and never another finding's. Ids
 * are worked out from what a data folder knows, and the host may know more: a CI job starts with an empty one.
 */
export async function keepPostedIds(
  findings: readonly Identified[],
  earlier: Earlier,
  sameIssue: SameIssue,
): Promise<Identified[]> {
  const isTaken = (id: string): boolean => earlier.findings.some((other) => other.id === id);
  const doubtful = findings.filter(
    ({ id, source }) => source === 'model' && !(isTaken(id) && earlier.knownIds.has(id)),
  );
  const sure = findings.filter((finding) => !doubtful.includes(finding));
  const unclaimed = new Set(earlier.findings.filter(({ id }) => !sure.some((finding) => finding.id === id)));
  const earlierIds = new Map<Identified, string>();

  for (const choose of [mostAlike, reworded]) {
    for (const finding of doubtful.filter((one) => !earlierIds.has(one))) {
      const near = [...unclaimed].filter((other) => isOnSameCode(finding, other, earlier.paths));
      const match = await choose(finding, near, sameIssue);
      if (match && unclaimed.delete(match)) earlierIds.set(finding, match.id);
    }
  }
  return findings.map((finding) => {
    const { id, title } = finding;
    const own = doubtful.includes(finding) && isTaken(id) ? digest([id, title], id.length) : id;
    return { ...finding, id: earlierIds.get(finding) ?? own };
  });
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
        reason: 'Somebody has raised it already.',
        url: remark.url,
      });
  }
  return repeats;
}

function isOnSameCode(finding: Identified, other: TrackedFinding, paths: ReadonlySet<string>): boolean {
  if (other.source !== 'model' || (other.category === 'security') !== (finding.category === 'security'))
    return false;
  const hasSameQuote = other.quoteDigest === quoteOf(finding);
  if (![finding.path, finding.oldPath].includes(other.path)) {
    return !paths.has(other.path) && hasSameQuote && other.symbol === finding.symbol;
  }
  if (other.id === finding.id) return true;
  const areNamed = finding.symbol !== undefined && other.symbol !== undefined;
  return areNamed ? other.symbol === finding.symbol : hasSameQuote || isNear(finding, other);
}

async function mostAlike(
  finding: Identified,
  near: readonly TrackedFinding[],
  sameIssue: SameIssue,
): Promise<TrackedFinding | undefined> {
  const scores = await sameIssue(finding, near);
  const best = Math.max(0, ...scores);
  return best > 0 ? near[scores.indexOf(best)] : undefined;
}

/** The model was asked to repeat what still holds. So a finding of the same kind on the same lines is that one reworded. */
function reworded(finding: Identified, near: readonly TrackedFinding[]): TrackedFinding | undefined {
  return near.find(
    (other) =>
      (other.state === 'open' || (other.state === 'outdated' && other.convention)) &&
      other.category !== 'security' &&
      other.quoteDigest === quoteOf(finding) &&
      isSameKind(finding, other),
  );
}

/** Nearly all conventions have one category and severity, so they are told apart by their precedents. */
function isSameKind(
  { convention, citations, category, severity }: Identified,
  other: TrackedFinding,
): boolean {
  if (convention && other.convention)
    return citations.some(({ memoryId }) => other.cites?.includes(memoryId));
  return category === other.category && severity === other.severity;
}

function quoteOf({ quote }: Identified): string {
  return quoteDigest(quote.split('\n'));
}

function isNear(
  { path, line, endLine }: Pick<Finding, 'path' | 'line' | 'endLine'>,
  other: Pick<Remark, 'path' | 'line'>,
): boolean {
  const at = other.line ?? line;
  return other.path === path && at >= line - NEARBY_LINES && at <= endLine + NEARBY_LINES;
}

import type { Finding, Review, TrackedFinding, Tracking } from '@precedent/contracts';
import type { InlineComment, Traits } from '@precedent/hosts';
import { renderFindingComment, renderSummary, withState, type Standing } from '@precedent/report';
import type { PostedFinding } from '../pulls/discussion.js';
import { marked, unmarked } from '../pulls/markers.js';

export const COVER = marked('Precedent has commented on these lines. Its summary is in the conversation.', {
  is: 'cover',
});

/** A marker may take this much of a summary. */
const MARKER_SHARE = 0.5;

/**
 * Which of a review's new findings get a comment of their own: every fault in the diff, and the best conventions
 * until the pull request has had `limit`. One that has since been fixed or rejected still counts.
 */
export function chooseInline(
  fresh: readonly Finding[],
  posted: readonly Pick<TrackedFinding, 'convention'>[],
  limit: number,
): Finding[] {
  const placeable = fresh.filter(({ inDiff }) => inDiff);
  const room = Math.max(0, limit - posted.filter(({ convention }) => convention).length);
  return [
    ...placeable.filter(({ convention }) => !convention),
    ...placeable.filter(({ convention }) => convention).slice(0, room),
  ];
}

export function inlineComment(finding: Finding, tracked: TrackedFinding, traits: Traits): InlineComment {
  const { path, side, line: startLine, endLine: line } = finding;
  return {
    path,
    side,
    startLine,
    line,
    body: marked(renderFindingComment(finding, traits), { is: 'finding', finding: tracked }),
  };
}

/** A finding keeps the words that it was posted in, as people may have replied to them. */
export function restated({ comment }: PostedFinding, finding: TrackedFinding, head: string): string {
  return marked(withState(unmarked(comment.body), finding, head), { is: 'finding', finding });
}

export function summaryComment(
  review: Review,
  progress: Pick<Tracking, 'units' | 'questions'> & { head: string },
  standings: readonly Standing[],
  { maxCharacters, mermaid }: Traits,
): string {
  let units = [...progress.units];
  let findings = standings
    .filter(({ url }) => url === undefined)
    .sort(
      (a, b) =>
        Number(b.state === 'open') - Number(a.state === 'open') ||
        Number(!b.convention) - Number(!a.convention),
    );
  for (;;) {
    const marker = marked('', { is: 'summary', ...progress, reviewId: review.id, units, findings });
    if (marker.length <= maxCharacters * MARKER_SHARE || units.length + findings.length === 0)
      return renderSummary(review, standings, maxCharacters - marker.length, { mermaid }) + marker;
    // Units that are left out are only reviewed again.
    if (units.length > 0) units = units.slice(0, Math.floor(units.length * 0.8));
    else findings = findings.slice(0, Math.floor(findings.length * 0.8));
  }
}

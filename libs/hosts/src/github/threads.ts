import type { Anchor, Comment, Thread } from '../host.js';
import { commentOf, type IssueComment, type Review, type ReviewComment } from './schemas.js';

export interface Discussion {
  readonly inline: readonly ReviewComment[];
  readonly general: readonly IssueComment[];
  readonly reviews: readonly Review[];
  /** The ids of first comments. */
  readonly resolved: ReadonlySet<string>;
}

export function threadsOf({ inline, general, reviews, resolved }: Discussion): Thread[] {
  const drafts = new Set(reviews.filter(({ state }) => state === 'PENDING').map(({ id }) => id));
  const published = inline
    .filter(({ pull_request_review_id: review }) => review === undefined || !drafts.has(review))
    .toSorted((a, b) => a.created_at.localeCompare(b.created_at) || a.id - b.id);
  // Every reply names its thread's first comment, even one that has since been deleted.
  const grouped = Map.groupBy(published, (comment) => comment.in_reply_to_id ?? comment.id);

  const anchored = [...grouped.values()].flatMap(([first, ...replies]): Thread[] => {
    if (!first) return [];
    return [
      {
        anchor: anchorOf(first),
        isResolved: resolved.has(String(first.id)),
        comments: [commentOf('inline', first), ...replies.map((reply) => commentOf('inline', reply))],
      },
    ];
  });
  const reviewTexts = reviews
    .filter(({ id, body }) => body.trim() && !drafts.has(id))
    .map((review) => commentOf('review', { ...review, created_at: review.submitted_at }));
  const unanchored = [...general.map((comment) => commentOf('issue', comment)), ...reviewTexts].map(alone);
  return [...unanchored, ...anchored].toSorted((a, b) =>
    a.comments[0].createdAt.localeCompare(b.comments[0].createdAt),
  );
}

function alone(comment: Comment): Thread {
  return { anchor: undefined, isResolved: false, comments: [comment] };
}

function anchorOf(comment: ReviewComment): Anchor {
  const {
    path,
    side,
    line,
    diff_hunk: diff,
    original_commit_id: commit,
    original_line: originalLine,
  } = comment;
  const hunk = diff.replace(/^@@.*\n?/, '');
  return {
    path,
    side: side === 'LEFT' ? 'old' : 'new',
    line,
    ...(hunk && { hunk }),
    ...(commit && { commit, originalLine }),
  };
}

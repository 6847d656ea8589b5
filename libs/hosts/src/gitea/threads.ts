import type { Anchor, Comment, Thread } from '../host.js';
import { commentOf, type CodeComment, type IssueComment, type Review } from './schemas.js';

export interface WholeReview extends Review {
  readonly comments: readonly CodeComment[];
}

interface Placed {
  readonly comment: CodeComment;
  readonly review: Review;
  readonly anchor: Anchor;
}

export function threadsOf(
  reviews: readonly WholeReview[],
  general: readonly IssueComment[],
  pullUrl: string,
): Thread[] {
  const published = reviews.filter(({ state }) => state !== 'PENDING');
  const inline = conversationsIn(published).map(([first, ...rest]): Thread => ({
    anchor: first.anchor,
    isResolved: first.comment.resolver !== undefined,
    comments: [commentOf(first.comment, pullUrl), ...rest.map(({ comment }) => commentOf(comment, pullUrl))],
  }));
  const unanchored = [
    ...general.map((comment) => commentOf(comment, pullUrl)),
    ...published.filter(({ body }) => body.trim()).map((review) => textOf(review, pullUrl)),
  ].map((comment): Thread => ({ anchor: undefined, isResolved: false, comments: [comment] }));
  return [...inline, ...unanchored].toSorted((a, b) => byAge(a.comments[0], b.comments[0]));
}

/** Gitea keeps no threads: it shows the comments on one line together. */
function conversationsIn(reviews: readonly WholeReview[]): [Placed, ...Placed[]][] {
  const all = reviews
    .flatMap((review) =>
      review.comments.map((comment) => ({ comment, review, anchor: anchorOf(comment, review.commit_id) })),
    )
    .toSorted((a, b) => a.comment.id - b.comment.id);
  const lines = Map.groupBy(all, ({ anchor }) => JSON.stringify([anchor.path, anchor.side, anchor.line]));
  return [...lines.values()].flatMap((onLine) => {
    const conversations: [Placed, ...Placed[]][] = [];
    for (const placed of onLine) {
      // A comment keeps its line's number for ever, though a push may put other code there.
      const earlier = [sameReview, sameCommit, sameCode]
        .map((same) => conversations.findLast((others) => others.some((other) => same(placed, other))))
        .find(Boolean);
      if (earlier) earlier.push(placed);
      else conversations.push([placed]);
    }
    return conversations;
  });
}

/** A reply from the web page joins the review that it answers. */
function sameReview(a: Placed, b: Placed): boolean {
  return a.review.id === b.review.id;
}

function sameCommit(a: Placed, b: Placed): boolean {
  return a.review.commit_id !== '' && a.review.commit_id === b.review.commit_id;
}

function sameCode(a: Placed, b: Placed): boolean {
  const [one, other] = [a, b].map(({ anchor }) => anchor.hunk?.split('\n').at(-1)?.slice(1).trim());
  return one === other;
}

function anchorOf({ path, position, original_position, diff_hunk }: CodeComment, commit: string): Anchor {
  const hunk = diff_hunk.replace(/^@@.*\n?/, '').replace(/(?:\n\\.*)?\n*$/, '');
  const side = original_position > 0 ? 'old' : 'new';
  const line = original_position || position || undefined;
  return { path, side, line, ...(hunk && { hunk }), ...(commit && { commit, originalLine: line }) };
}

/** A review's text is a comment too, whose id shows only in the review's address. */
function textOf({ id, user, body, submitted_at, html_url }: Review, pullUrl: string): Comment {
  const commentId = /#issuecomment-(\d+)$/.exec(html_url)?.[1];
  const text = commentOf({ id: Number(commentId), user, body, created_at: submitted_at }, pullUrl);
  return commentId ? text : { ...text, id: `review-${id}`, url: pullUrl, mayHaveVotes: false };
}

/** Times are in whole seconds, and ids rise. */
function byAge(a: Comment, b: Comment): number {
  return a.createdAt.localeCompare(b.createdAt) || a.id.localeCompare(b.id, 'en', { numeric: true });
}

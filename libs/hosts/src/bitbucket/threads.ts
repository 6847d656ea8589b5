import type { Anchor, Thread } from '../host.js';
import { commentOf, type PullComment } from './schemas.js';

/** Replies nest to any depth. A deleted comment stays as a stub, which keeps its replies together. */
export function threadsOf(all: readonly PullComment[]): Thread[] {
  const byId = new Map(all.map((comment) => [comment.id, comment]));
  const rootOf = (comment: PullComment): PullComment => {
    const parent = comment.parent && byId.get(comment.parent.id);
    return parent && parent.id < comment.id ? rootOf(parent) : comment;
  };
  const visible = [...byId.values()]
    .filter(({ deleted, pending }) => !deleted && !pending)
    .toSorted((a, b) => a.created_on.localeCompare(b.created_on) || a.id - b.id);

  return [...Map.groupBy(visible, rootOf)].flatMap(([root, [first, ...replies]]): Thread[] => {
    if (!first) return [];
    return [
      {
        anchor: anchorOf(root) ?? anchorOf(first),
        isResolved: root.resolution !== undefined,
        comments: [commentOf(first), ...replies.map(commentOf)],
      },
    ];
  });
}

/** `from` and `to` are the two sides of the diff, and not a range. An unchanged line may have both. */
function anchorOf({ inline }: PullComment): Anchor | undefined {
  if (!inline) return undefined;
  const { path, from, to } = inline;
  return { path, side: to === undefined && from !== undefined ? 'old' : 'new', line: to ?? from };
}

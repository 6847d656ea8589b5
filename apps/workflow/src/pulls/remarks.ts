import type { DiscussionFacts, MatchRemarks, OutputOf, ThreadRow } from '@precedent/contracts';
import type { JudgedRemark } from '../learning/remarks.store.js';

export interface Remark {
  readonly id: string;
  readonly at: string;
  readonly text: string;
  readonly path?: string;
  readonly hunk?: string;
}

/** The threads that a teacher began on somebody else's change, after the bot had reviewed it. */
export function remarksAmong(threads: readonly ThreadRow[], reviewedAt: string | undefined): Remark[] {
  if (reviewedAt === undefined) return [];
  return threads.flatMap(({ id, createdAt: at, author, path, hunk, comments: [first] }) => {
    // A row holds only what teachers said, so its first comment may be a reply.
    if (!id || !at || !first?.body || first.createdAt !== at || first.author === author) return [];
    return Date.parse(at) < Date.parse(reviewedAt) ? [] : { id, at, text: first.body, path, hunk };
  });
}

export function outcomeOf(
  { at }: Pick<Remark, 'at'>,
  { asksForChange, findingIds }: NonNullable<OutputOf<typeof MatchRemarks>['matches'][number]>,
  posted: DiscussionFacts['findingComments'],
): JudgedRemark['outcome'] {
  if (!asksForChange) return 'neither';
  if (findingIds.length === 0) return 'missed';
  const cameLater = (id: string): boolean =>
    posted.some(
      ({ finding, comment }) => finding.id === id && Date.parse(comment.createdAt) > Date.parse(at),
    );
  return findingIds.every(cameLater) ? 'neither' : 'anticipated';
}

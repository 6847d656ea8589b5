import {
  CommentFacts,
  digest,
  PrecedentError,
  ReadMessage,
  type DiscussionFacts,
  type ListedPull,
  type OutputOf,
} from '@precedent/contracts';
import type { Thread } from '@precedent/hosts';
import { redactFields } from '@precedent/redaction';
import { clip } from '../change/clip.js';
import type { Discussion, PersonComment } from './discussion.js';
import { unmarked } from './markers.js';
import { readMessage } from './messages.js';

const MESSAGE_LENGTH = 4000;
const THREAD_MESSAGES = 12;

/** What workflow decides by. Parsing a comment with `CommentFacts` drops its text. */
export function factsOf(discussion: Discussion, pull: ListedPull): DiscussionFacts {
  const finished = finishedThreads(discussion, pull).map(({ comments }) => comments.map(({ id }) => id));
  return {
    summaryHead: discussion.summary?.head,
    reviewedAt: discussion.summary?.units.length ? discussion.summary.comment.createdAt : undefined,
    findings: discussion.tracking.findings.map(({ id, state, source }) => ({ id, state, source })),
    findingComments: discussion.findings.map((posted) => ({
      finding: { id: posted.finding.id, state: posted.finding.state, source: posted.finding.source },
      comment: CommentFacts.parse(posted.comment),
      hasReplies: discussion.said.some(({ about }) => about.includes(posted)),
    })),
    messages: discussion.said.flatMap(({ comment, about }) => {
      const { command, text } = readMessage(comment.body, discussion.self);
      const isToTheBot = command !== undefined || (about.length > 0 && text !== '');
      if (!isToTheBot || !discussion.isPerson(comment.author)) return [];
      return {
        comment: CommentFacts.parse(comment),
        command,
        about: about.map(({ finding }) => finding.id),
        isAnswered: discussion.hasAnswered(comment),
      };
    }),
    finishedThreadsDigest: finished.length > 0 ? digest(finished, 12) : undefined,
  };
}

/** A lone remark on the whole pull request is seldom more than thanks. */
export function finishedThreads(discussion: Discussion, pull: ListedPull): Thread[] {
  return discussion.threads.filter(
    ({ anchor, comments, isResolved }) =>
      (isResolved || pull.state === 'merged') &&
      (anchor !== undefined || comments.length > 1) &&
      discussion.isPerson(comments[0].author),
  );
}

export function findComment(discussion: Discussion, commentId: string): PersonComment {
  const said = discussion.said.find(({ comment }) => comment.id === commentId);
  if (!said) throw new PrecedentError('not-found', `The comment has been deleted: ${commentId}`);
  return said;
}

/** A comment's own words, with its thread's first comment and the last few before it. */
export async function redactedMessage(
  discussion: Discussion,
  commentId: string,
): Promise<OutputOf<typeof ReadMessage>> {
  const { thread, comment, about } = findComment(discussion, commentId);
  const upToIt = thread.comments.slice(0, thread.comments.indexOf(comment) + 1);
  const message = await redactFields(ReadMessage.output, {
    ownWords: readMessage(comment.body, discussion.self).text,
    findings: about.length > 1 ? about.map(({ finding }) => finding) : [],
    place: thread.anchor && { path: thread.anchor.path, line: thread.anchor.line },
    messages: upToIt
      .filter((_, at) => at === 0 || at > upToIt.length - THREAD_MESSAGES)
      .map((one) => ({
        from: discussion.isOurs(one) ? ('bot' as const) : ('person' as const),
        text: unmarked(one.body),
      })),
  });
  return {
    ...message,
    ownWords: clip(message.ownWords, MESSAGE_LENGTH),
    messages: message.messages.map((one) => ({ ...one, text: clip(one.text, MESSAGE_LENGTH) })),
  };
}

import { MARKER, PrecedentError } from '@precedent/contracts';
import type { Account, Comment } from '../host.js';

/** Some tokens can rewrite anybody's comment, and the allowlist cannot see whose an id is. */
export function assertOwn(comment: Comment, self: Account | undefined): void {
  if (MARKER.test(comment.body) && (!self || self.id === comment.author.id)) return;
  throw new PrecedentError(
    'internal',
    `Comment ${comment.id} was not edited, since it is not the bot's own.`,
  );
}

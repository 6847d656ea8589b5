import { MARKER, PrecedentError } from '@precedent/contracts';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { Account, InlineComment } from '../host.js';
import { onStatus, type HostClient } from '../http/index.js';
import { everyPage } from './paging.js';
import { CodeComment, listOf, Review } from './schemas.js';
import type { WholeReview } from './threads.js';

const READS_AT_ONCE = 4;

export type Note = Omit<InlineComment, 'startLine'>;

/** One pull request's reviews, which hold all its comments on code. */
export class Reviews {
  private readonly path: string;

  constructor(
    private readonly client: HostClient,
    pullPath: string,
  ) {
    this.path = `${pullPath}/reviews`;
  }

  async read(): Promise<WholeReview[]> {
    return pLimit(READS_AT_ONCE).map(await this.list(), (review) => this.withComments(review));
  }

  /** Gitea has no ranges, so a comment goes on its last line. */
  async publish(self: Account, commit: string, notes: readonly Note[]): Promise<void> {
    await this.dropDrafts(self);
    const comments = notes.map(({ path, side, line, body }) => ({ path, body, [`${side}_position`]: line }));
    await this.client.send('POST', this.path, { event: 'COMMENT', commit_id: commit, comments }, z.unknown());
  }

  /** A review that failed half-way stays as a draft, which Gitea would publish along with the next. */
  private async dropDrafts(self: Account): Promise<void> {
    const drafts = (await this.list()).filter(
      ({ state, user }) => state === 'PENDING' && user.id === self.id,
    );
    for (const draft of drafts) {
      const { body, comments } = await this.withComments(draft);
      if (![body, ...comments.map((comment) => comment.body)].every((text) => !text || MARKER.test(text))) {
        throw new PrecedentError(
          'invalid-input',
          `${self.login} has an unfinished review here, which commenting would publish. ` +
            'Finish it, or give Precedent an account of its own.',
        );
      }
      await this.client
        .send('DELETE', `${this.path}/${draft.id}`, undefined, z.unknown())
        .catch(onStatus([404], undefined));
    }
  }

  private list(): Promise<Review[]> {
    return everyPage(this.client, this.path, Review);
  }

  private async withComments(review: Review): Promise<WholeReview> {
    if (review.comments_count === 0) return { ...review, comments: [] };
    const comments = this.client.get(`${this.path}/${review.id}/comments`, listOf(CodeComment));
    return { ...review, comments: await comments.catch(onStatus([404], [])) };
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  ConfigureScope,
  MayTeach,
  PATIENTLY,
  ReadVotes,
  type FindingComment,
  type OutputOf,
} from '@precedent/contracts';
import { Verdicts } from './verdicts.service.js';
import type { Visit } from './visit.js';

type Votes = OutputOf<typeof ReadVotes>[number];

/** What a pull request teaches without a word to the bot. Resolving a finding's thread teaches nothing. */
@Injectable()
export class Outcomes {
  constructor(
    private readonly bus: Bus,
    private readonly verdicts: Verdicts,
  ) {}

  async learn(visit: Visit): Promise<void> {
    // Who may hear a shared memory depends on this, so memory is told before each review.
    await this.bus.request(ConfigureScope, { scope: visit.scope, visibility: visit.pull.visibility });
    await this.fromVotes(visit);
    await this.fromFixes(visit);
  }

  private async fromVotes(visit: Visit): Promise<void> {
    const votable = visit.discussion.findingComments.filter(
      ({ comment, finding }) => comment.mayHaveVotes && ['open', 'rejected'].includes(finding.state),
    );
    if (votable.length === 0) return;
    const comments = votable.map(({ comment }) => comment);
    const cast = await this.bus.request(ReadVotes, { ref: visit.ref, comments }, PATIENTLY);
    for (const [at, posted] of votable.entries()) await this.countVotes(visit, posted, cast[at] ?? []);
  }

  /** Thumbs count only where they agree, and a thumb up does not undo a rejection in words. */
  private async countVotes(visit: Visit, posted: FindingComment, cast: Votes): Promise<void> {
    const votes: Votes = [];
    for (const vote of cast)
      if (await this.bus.request(MayTeach, { repository: visit.ref, account: vote.by })) votes.push(vote);
    const [vote] = votes;
    if (!vote || votes.some(({ isUp }) => isUp !== vote.isUp)) return;

    if (vote.isUp && posted.hasReplies && posted.finding.state === 'rejected') return;
    const findingId = posted.finding.id;
    const verdict = vote.isUp ? 'accept' : 'reject';
    const earlier = visit.handled.filter((key) => key.startsWith(`vote ${findingId} `));
    if (earlier.at(-1)?.endsWith(verdict)) return;
    await visit.once(`vote ${findingId} ${earlier.length} ${verdict}`, () =>
      // A thumb may be older than the rejection that its comment shows.
      this.verdicts.handle(visit, {
        said: { verdict },
        by: vote.by.login,
        about: [findingId],
        overrules: false,
      }),
    );
  }

  /** An outsider's fix counts once somebody with the right to has merged it. */
  private async fromFixes(visit: Visit): Promise<void> {
    const { ref, pull, discussion } = visit;
    const fixed = discussion.findings.filter(({ state, source }) => state === 'fixed' && source !== 'secret');
    if (fixed.length === 0) return;
    if (
      pull.state !== 'merged' &&
      !(await this.bus.request(MayTeach, { repository: ref, account: pull.author }))
    )
      return;
    for (const { id: findingId } of fixed) {
      await visit.once(`fix ${findingId}`, () =>
        this.verdicts.handle(visit, {
          said: { verdict: 'accept', isImplied: true, reason: 'A later push fixed it.' },
          by: pull.author.login,
          about: [findingId],
        }),
      );
    }
  }
}

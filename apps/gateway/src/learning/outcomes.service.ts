import { Injectable } from '@nestjs/common';
import { digest } from '@precedent/contracts';
import pLimit from 'p-limit';
import type { Vote } from '../hosts/host.js';
import type { PostedFinding } from '../pulls/discussion.js';
import type { Visit } from '../pulls/visit.js';
import { Distilling } from './distilling.service.js';
import { Teachers } from './teachers.service.js';
import { ThreadKeeper } from './thread-keeper.service.js';
import { Verdicts } from './verdicts.service.js';
import { Visibility } from './visibility.service.js';

const READS_AT_ONCE = 4;

/** What a pull request teaches without a word to the bot. Resolving a finding's thread teaches nothing. */
@Injectable()
export class Outcomes {
  constructor(
    private readonly visibility: Visibility,
    private readonly teachers: Teachers,
    private readonly verdicts: Verdicts,
    private readonly keeper: ThreadKeeper,
    private readonly distilling: Distilling,
  ) {}

  async learn(visit: Visit): Promise<void> {
    await this.visibility.tell(visit.scope, visit.pull);
    const votable = visit.discussion.findings.filter(
      ({ comment, finding }) => comment.mayHaveVotes && ['open', 'rejected'].includes(finding.state),
    );
    const cast = await pLimit(READS_AT_ONCE).map(votable, ({ comment }) =>
      visit.host.votes(visit.ref, comment),
    );
    for (const [at, posted] of votable.entries()) await this.fromVotes(visit, posted, cast[at] ?? []);
    await this.fromFixes(visit);

    const threads = this.keeper.finishedIn(visit);
    if (threads.length === 0) return;
    await visit.once(
      `threads ${digest(
        threads.map(({ comments }) => comments.map(({ id }) => id)),
        12,
      )}`,
      async () => {
        if ((await this.keeper.keep(visit, threads)) > 0) await this.distilling.request(visit.scope);
      },
    );
  }

  /** Thumbs count only where they agree, and a thumb up does not undo a rejection in words. */
  private async fromVotes(visit: Visit, posted: PostedFinding, cast: readonly Vote[]): Promise<void> {
    const { ref, discussion } = visit;
    const votes = [];
    for (const vote of cast) if (await this.teachers.include(ref, vote.by)) votes.push(vote);
    const [vote] = votes;
    if (!vote || votes.some(({ isUp }) => isUp !== vote.isUp)) return;

    const hasReplies = discussion.said.some(({ about }) => about.includes(posted));
    if (vote.isUp && hasReplies && posted.finding.state === 'rejected') return;
    const findingId = posted.finding.id;
    const verdict = vote.isUp ? 'accept' : 'reject';
    const earlier = visit.handled.filter((key) => key.startsWith(`vote ${findingId} `));
    if (earlier.at(-1)?.endsWith(verdict)) return;
    await visit.once(`vote ${findingId} ${earlier.length} ${verdict}`, () =>
      this.verdicts.record(visit, { findingId, verdict, by: vote.by.login }, { isVote: true }),
    );
  }

  /** An outsider's fix counts once somebody with the right to has merged it. */
  private async fromFixes(visit: Visit): Promise<void> {
    const { ref, pull, discussion } = visit;
    const fixed = discussion.tracking.findings.filter(
      ({ state, source }) => state === 'fixed' && source !== 'secret',
    );
    if (fixed.length === 0 || !(pull.state === 'merged' || (await this.teachers.include(ref, pull.author))))
      return;
    for (const { id: findingId } of fixed) {
      await visit.once(`fix ${findingId}`, () =>
        this.verdicts.record(visit, {
          findingId,
          verdict: 'accept',
          isImplied: true,
          reason: 'A later push fixed it.',
          by: pull.author.login,
        }),
      );
    }
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { HandleReply, PATIENTLY, RestateFinding, type OutputOf, type SentTo } from '@precedent/contracts';
import { confirmLease } from '@precedent/records';
import type { Visit } from './visit.js';

interface PullReply extends Omit<SentTo<typeof HandleReply>, 'about'> {
  /** The ids of the findings that it may be about. */
  readonly about: readonly string[];
  /** Whether it may replace another person's rejection. By default it may if the finding's comment shows one. */
  readonly overrules?: boolean;
}

/** Has a reply on a pull request handled, and shows a rejection on the finding's own comment. */
@Injectable()
export class Verdicts {
  constructor(private readonly bus: Bus) {}

  async handle(
    { ref, scope, pull, discussion }: Visit,
    { overrules, ...reply }: PullReply,
  ): Promise<OutputOf<typeof HandleReply>> {
    const posted = new Map(discussion.findingComments.map(({ finding }) => [finding.id, finding]));
    const about = reply.about.map((findingId) => ({
      findingId,
      scope,
      showsRejection: overrules ?? posted.get(findingId)?.state === 'rejected',
    }));
    const handled = await this.bus.request(HandleReply, { ...reply, about }, PATIENTLY);
    const finding = posted.get(handled.findingId ?? '');
    const state = handled.inForce === 'reject' ? 'rejected' : 'open';
    if (handled.inForce && finding && (finding.state === 'rejected') !== (state === 'rejected')) {
      // Later verdicts of the same visit go by it.
      finding.state = state;
      await confirmLease();
      await this.bus.request(
        RestateFinding,
        { ref, head: pull.head, findingId: finding.id, state },
        PATIENTLY,
      );
    }
    return handled;
  }
}

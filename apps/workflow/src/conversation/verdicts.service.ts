import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { hasCode, PATIENTLY, RecordVerdict, RestateFinding, type SentTo } from '@precedent/contracts';
import { confirmLease } from '@precedent/records';
import { redactFields } from '@precedent/redaction';
import type { Visit } from './visit.js';

/**
 * What came of a verdict. `unknown` is a finding that another installation raised, as a CI job does. `refused` says
 * whose rejection stands in its way.
 */
export type VerdictOutcome = { is: 'recorded' | 'unknown' } | { is: 'refused'; why: string };

/** Passes a verdict on to memory, and shows a rejection on the finding's own comment. */
@Injectable()
export class Verdicts {
  constructor(private readonly bus: Bus) {}

  async record(
    { ref, scope, pull, discussion }: Visit,
    verdict: SentTo<typeof RecordVerdict>,
    { isVote = false } = {},
  ): Promise<VerdictOutcome> {
    const posted = discussion.findingComments.find(({ finding }) => finding.id === verdict.findingId);
    const showsRejection = posted?.finding.state === 'rejected';
    // Whoever answers a comment that says "rejected" knows that they overrule somebody. A thumb may be older than that.
    const overrule = verdict.overrule ?? (showsRejection && !isVote ? 'always' : undefined);
    const outcome = await this.send({ ...verdict, scope, overrule });
    const isRejected = verdict.verdict === 'reject' || outcome.is === 'refused';
    if (outcome.is !== 'unknown' && posted && showsRejection !== isRejected) {
      const state = isRejected ? 'rejected' : 'open';
      // Later verdicts of the same visit go by it.
      posted.finding.state = state;
      await confirmLease();
      await this.bus.request(
        RestateFinding,
        { ref, head: pull.head, findingId: verdict.findingId, state },
        PATIENTLY,
      );
    }
    return outcome;
  }

  private async send(verdict: SentTo<typeof RecordVerdict>): Promise<VerdictOutcome> {
    try {
      await this.bus.request(RecordVerdict, await redactFields(RecordVerdict.input, verdict));
      return { is: 'recorded' };
    } catch (error) {
      if (hasCode(error, 'not-found')) return { is: 'unknown' };
      if (hasCode(error, 'conflict')) return { is: 'refused', why: error.message };
      throw error;
    }
  }
}

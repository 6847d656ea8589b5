import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { hasCode, RecordVerdict, type SentTo } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { restated } from '../posting/comments.js';
import type { Visit } from '../pulls/visit.js';

/** Passes a verdict on to memory, and shows a rejection on the finding's own comment. */
@Injectable()
export class Verdicts {
  constructor(private readonly bus: Bus) {}

  /** False when this installation does not know the finding, as when a CI job posted it. */
  async record(
    { host, ref, scope, pull, discussion }: Visit,
    verdict: SentTo<typeof RecordVerdict>,
  ): Promise<boolean> {
    const isKnown = await this.bus
      .request(RecordVerdict, await redactFields(RecordVerdict.input, { ...verdict, scope }))
      .then(
        () => true,
        (error: unknown) => {
          if (hasCode(error, 'not-found')) return false;
          throw error;
        },
      );
    const posted = discussion.findings.find(({ finding }) => finding.id === verdict.findingId);
    const state = verdict.verdict === 'reject' ? 'rejected' : 'open';
    if (isKnown && posted && (posted.finding.state === 'rejected') !== (state === 'rejected')) {
      posted.finding.state = state;
      await host.edit(ref, posted.thread, posted.comment, restated(posted, posted.finding, pull.head));
    }
    return isKnown;
  }
}

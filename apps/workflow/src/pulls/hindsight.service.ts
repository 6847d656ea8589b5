import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  GetFinding,
  hasCode,
  inBatches,
  MatchRemarks,
  MaterialKept,
  PATIENTLY,
  ReadFinishedThreads,
  RecordOutcomes,
  type FindingFacts,
} from '@precedent/contracts';
import { isSameCommit } from '@precedent/hosts';
import { log } from '@precedent/telemetry';
import type { Visit } from '../conversation/visit.js';
import { DailyBudget } from '../learning/daily-budget.service.js';
import { Distilling } from '../learning/distilling.service.js';
import { Learner } from '../learning/learner.service.js';
import { RemarkStore } from '../learning/remarks.store.js';
import { ThreadKeeper } from '../learning/thread-keeper.service.js';
import { chargeOf } from '../memory/distillation-run.js';
import { outcomeAtMerge } from './outcome-at-merge.js';
import { outcomeOf, remarksAmong, type Remark } from './remarks.js';

const REMARKS_PER_CALL = 20;
const MAX_CALL_USD = 0.5;

/** What a pull request teaches once its threads finish, and once it merges. No review waits for this. */
@Injectable()
export class Hindsight {
  constructor(
    private readonly bus: Bus,
    private readonly keeper: ThreadKeeper,
    private readonly remarks: RemarkStore,
    private readonly budget: DailyBudget,
    private readonly distilling: Distilling,
    private readonly learner: Learner,
  ) {}

  async learn(visit: Visit): Promise<void> {
    const { finishedThreadsDigest: threads } = visit.discussion;
    const isMerged = visit.pull.state === 'merged';
    if (isMerged) await visit.once('upkeep', () => this.learner.keepCurrent(visit.ref));
    if (threads)
      await visit.once(`threads ${threads}${isMerged ? ' merged' : ''}`, () => this.keepThreads(visit));
    if (isMerged) await visit.once('outcomes', () => this.recordOutcomes(visit));
  }

  private async keepThreads(visit: Visit): Promise<void> {
    const { ref, scope, pull, discussion } = visit;
    const threads = await this.bus.request(
      ReadFinishedThreads,
      { ref, pull, inBackground: false },
      PATIENTLY,
    );
    const judged = await this.remarks.of(scope, pull.number);
    const fresh = remarksAmong(threads, discussion.reviewedAt).filter(
      ({ id }) => !judged.some((one) => one.id === id),
    );
    if (fresh.length > 0 && (await this.distilling.hasModel())) await this.judge(visit, fresh);

    if ((await this.keeper.store(scope, pull.number, threads)) === 0) return;
    const missed = (await this.remarks.of(scope, pull.number)).filter(({ outcome }) => outcome === 'missed');
    await this.bus.publish(MaterialKept, { scope, missed: missed.map(({ id }) => id) }, randomUUID());
  }

  /** A remark that the model cannot judge now is kept as any other thread, and tried again when the threads next change. */
  private async judge(visit: Visit, fresh: readonly Remark[]): Promise<void> {
    const { scope, pull, discussion } = visit;
    // The scan for secrets also reads ignored files, which must not reach a model.
    const findings = (await this.findingsOf(visit)).map((one) =>
      one.source === 'secret' ? { ...one, quote: '' } : one,
    );
    // With a finding unknown, a remark could be taken for missed though it was made.
    if (findings.length < discussion.findings.length) return;
    for (const remarks of inBatches(fresh, REMARKS_PER_CALL)) {
      const costUsd = Math.min(MAX_CALL_USD, await this.budget.left(scope));
      if (costUsd <= 0) return;
      const answer = await this.bus
        .request(MatchRemarks, { scope, remarks, findings, costUsd }, PATIENTLY)
        .catch((error: unknown) => {
          if (!hasCode(error, 'unavailable', 'too-large')) throw error;
          log.warn({ scope, err: error }, "People's remarks were not compared with the findings");
        });
      // A call that failed may have been paid for.
      await this.budget.charge(scope, answer ? chargeOf(answer.usage) : costUsd);
      if (!answer) return;
      const judged = remarks.flatMap(({ id, at }, index) => {
        const match = answer.matches[index];
        return match ? { id, at, outcome: outcomeOf({ at }, match, discussion.findingComments) } : [];
      });
      await this.remarks.add(scope, pull.number, judged);
    }
  }

  private async recordOutcomes(visit: Visit): Promise<void> {
    const { scope, pull, discussion } = visit;
    const known = await this.findingsOf(visit);
    const isReviewed =
      discussion.summaryHead !== undefined && isSameCommit(discussion.summaryHead, pull.head);
    const findings = discussion.findings.flatMap((finding) => {
      const { citedMemoryIds = [] } = known.find(({ id }) => id === finding.id) ?? {};
      const outcome = outcomeAtMerge(finding, discussion.findingComments, isReviewed);
      return outcome && citedMemoryIds.length > 0 ? { findingId: finding.id, citedMemoryIds, outcome } : [];
    });
    if (findings.length > 0)
      await this.bus.request(RecordOutcomes, { scope, pr: pull.number, url: pull.url, findings }, PATIENTLY);
  }

  /** Leaves out those that another installation raised, as a CI job does. */
  private async findingsOf({ discussion }: Visit): Promise<FindingFacts[]> {
    const findings: FindingFacts[] = [];
    for (const { id: findingId } of discussion.findings) {
      try {
        findings.push((await this.bus.request(GetFinding, { findingId })).finding);
      } catch (error) {
        if (!hasCode(error, 'not-found')) throw error;
      }
    }
    return findings;
  }
}

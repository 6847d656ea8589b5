import { randomUUID } from 'node:crypto';
import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  addUsage,
  digest,
  GetMemory,
  GetRepositoryScope,
  hasCode,
  MaterialKept,
  PATIENTLY,
  PostNote,
  SourcesRead,
  type InputOf,
  type Scope,
} from '@precedent/contracts';
import { Records, withLease } from '@precedent/records';
import { log } from '@precedent/telemetry';
import { chargeOf } from '../memory/distillation-run.js';
import { Distillation } from '../memory/distillation.service.js';
import { DailyBudget } from './daily-budget.service.js';
import { Distilling } from './distilling.service.js';
import { learningReport } from './learning-report.js';
import { isFirstRun, LearningRuns, type LearningRun, type RunRef } from './learning-runs.store.js';

/** The same as for `precedent learn`. */
const ASKED_BUDGET_USD = 5;
/** The rest of a day's budget is kept for remarks that the bot missed, so that no backlog can crowd them out. */
const BACKLOG_SHARE = 0.5;

/** Distils what a server has read, within its budgets. What is spent is stored after each call, so a restart is no new budget. */
@Controller()
export class DistillingController {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly records: Records,
    private readonly runs: LearningRuns,
    private readonly budget: DailyBudget,
    private readonly distilling: Distilling,
    private readonly distillation: Distillation,
  ) {}

  @EventPattern<unknown>(SourcesRead.name)
  async finishRun(@Payload() ref: InputOf<typeof SourcesRead>): Promise<void> {
    const scope = await this.bus.request(GetRepositoryScope, { repository: ref.repository });
    const hasModel = await this.distilling.hasModel();
    const run = await withLease(this.records, ['learning', scope], async () => {
      const before = await this.runs.get(ref);
      if (before?.stage !== 'reading') return before;
      if (hasModel) await this.distilRun(ref, scope, before);
      return this.runs.note(ref, () => ({ stage: 'distilled' }));
    });
    if (run?.stage !== 'distilled' || run.reportIn === undefined) return;

    const text = learningReport(run, { wasAsked: !isFirstRun(ref), budgetUsd: this.budgetOf(ref) });
    if (text && (hasModel || this.settings.hosts.postWithoutModel)) {
      const note = { ref: { ...ref.repository, number: run.reportIn }, noteId: digest([ref.runId]), text };
      await this.bus.request(PostNote, note, PATIENTLY);
    }
    await this.runs.note(ref, () => ({ stage: 'reported' }));
  }

  @EventPattern<unknown>(MaterialKept.name)
  async distilNew(@Payload() { scope, missed }: InputOf<typeof MaterialKept>): Promise<void> {
    if (!(await this.distilling.hasModel())) return;
    await withLease(this.records, ['learning', scope], async () => {
      for (const name of missed) {
        const thread = await this.bus.request(GetMemory, { scope, id: name }).catch((error: unknown) => {
          // It has been forgotten.
          if (!hasCode(error, 'not-found')) throw error;
        });
        if (thread) await this.distilToday(scope, 1, thread.id);
      }
      await this.distilToday(scope, BACKLOG_SHARE);
    });
  }

  private async distilRun(ref: RunRef, scope: Scope, before: LearningRun): Promise<void> {
    const costUsd = Math.max(0, this.budgetOf(ref) - chargeOf(before.usage));
    await this.distillation.run(
      { scope, runId: ref.runId, costUsd },
      async ({ usage, learned, merged, left }) => {
        const lessons = Math.max(0, before.lessons + learned - merged);
        await this.runs.note(ref, () => ({ usage: addUsage(before.usage, usage), lessons, left }));
      },
    );
  }

  private async distilToday(scope: Scope, share: number, only?: string): Promise<void> {
    const costUsd = await this.budget.left(scope, share);
    if (costUsd <= 0) return;
    let charged = 0;
    const { learned, left, usage } = await this.distillation.run(
      { scope, runId: randomUUID(), costUsd, only },
      async (progress) => {
        await this.budget.charge(scope, chargeOf(progress.usage) - charged);
        charged = chargeOf(progress.usage);
      },
    );
    if (usage.modelCalls > 0) log.info({ scope, learned, left, usage }, 'New material was distilled');
  }

  private budgetOf(ref: RunRef): number {
    return isFirstRun(ref) ? this.settings.hosts.learnFirstUsd : ASKED_BUDGET_USD;
  }
}

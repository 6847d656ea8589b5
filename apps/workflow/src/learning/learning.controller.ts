import { Controller } from '@nestjs/common';
import { EventPattern, MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  BackfillThreads,
  digest,
  GetRepositoryScope,
  LearnDocuments,
  LearningRequested,
  MiningRequested,
  UpkeepRequested,
  type InputOf,
  type OutputOf,
  type Scope,
} from '@precedent/contracts';
import { Throttled } from '@precedent/hosts';
import { OutdatedLessons } from '../memory/outdated-lessons.service.js';
import { Backfill } from './backfill.service.js';
import { Documents } from './documents.service.js';
import { Learner } from './learner.service.js';
import { isFirstRun, LearningRuns, type RunRef } from './learning-runs.store.js';

/** Reading every pull request of a large repository takes days of a host's quota. A teacher can ask for the rest. */
const MAX_PULLS_UNASKED = 500;

@Controller()
export class LearningController {
  constructor(
    private readonly bus: Bus,
    private readonly documents: Documents,
    private readonly backfill: Backfill,
    private readonly learner: Learner,
    private readonly runs: LearningRuns,
    private readonly outdated: OutdatedLessons,
  ) {}

  @MessagePattern(LearnDocuments.name)
  learnDocuments(@Payload() input: InputOf<typeof LearnDocuments>): Promise<OutputOf<typeof LearnDocuments>> {
    return this.documents.learn(input);
  }

  @MessagePattern(BackfillThreads.name)
  step(@Payload() input: InputOf<typeof BackfillThreads>): Promise<OutputOf<typeof BackfillThreads>> {
    return this.backfill.step(input);
  }

  /** One step to an event, so that a shutdown never waits long and each step has its own retries. */
  @EventPattern<unknown>(LearningRequested.name)
  async learn(@Payload() { step, reportIn, ...run }: InputOf<typeof LearningRequested>): Promise<void> {
    const { repository, runId } = run;
    const scope = await this.bus.request(GetRepositoryScope, { repository });
    const next = (): Promise<void> =>
      this.bus.publish(LearningRequested, { ...run, step: step + 1 }, digest([runId, step + 1]));
    if (step === 0) {
      await this.runs.begin(run, reportIn);
      await this.readDefaultBranch(run, scope);
      return next();
    }
    await this.learner.read(run, scope, 'threads', async () => {
      const { done, pausedUntil, pulls, threads } = await this.backfill.step({ repository, scope });
      await this.runs.note(run, () => ({ pulls, threads }));
      if (pausedUntil) throw new Throttled(repository.host, new Date(pausedUntil));
      if (done || (isFirstRun(run) && pulls >= MAX_PULLS_UNASKED)) return true;
      await next();
      return false;
    });
  }

  @EventPattern<unknown>(UpkeepRequested.name)
  async keepCurrent(@Payload() run: InputOf<typeof UpkeepRequested>): Promise<void> {
    await this.readDefaultBranch(
      run,
      await this.bus.request(GetRepositoryScope, { repository: run.repository }),
    );
  }

  private async readDefaultBranch(run: RunRef, scope: Scope): Promise<void> {
    await this.learner.read(run, scope, 'documents', async () => {
      const { documents } = await this.documents.learn({ scope, from: run.repository, by: 'precedent' });
      await this.runs.note(run, () => ({ documents: documents.length }));
      await this.outdated.retire({ scope, from: run.repository });
      return true;
    });
    await this.bus.publish(MiningRequested, run, digest(['mining', run.runId, 0]));
  }
}

import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  digest,
  GetRepositoryScope,
  LearnHistory,
  MiningRequested,
  PATIENTLY,
  PinRepository,
  type InputOf,
} from '@precedent/contracts';
import { Learner } from './learner.service.js';
import { LearningRuns } from './learning-runs.store.js';

/** Runs beside the learning of threads, so that neither waits for the other, or fails with it. */
@Controller()
export class MiningController {
  constructor(
    private readonly bus: Bus,
    private readonly learner: Learner,
    private readonly runs: LearningRuns,
  ) {}

  @EventPattern<unknown>(MiningRequested.name)
  async mine(@Payload() { change: pinned, step, ...run }: InputOf<typeof MiningRequested>): Promise<void> {
    const { repository, runId } = run;
    const scope = await this.bus.request(GetRepositoryScope, { repository });
    await this.learner.read(run, scope, 'history', async () => {
      const change = pinned ?? (await this.bus.request(PinRepository, { from: repository }, PATIENTLY));
      const { left, reverts, fixes } = await this.bus.request(LearnHistory, { scope, change }, PATIENTLY);
      await this.runs.note(run, ({ commits }) => ({ commits: commits + reverts + fixes }));
      if (left === 0) return true;
      const next = { ...run, change, step: step + 1 };
      await this.bus.publish(MiningRequested, next, digest(['mining', runId, next.step]));
      return false;
    });
  }
}

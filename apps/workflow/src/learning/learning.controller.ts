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
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { Throttled } from '@precedent/hosts';
import { Backfill } from './backfill.service.js';
import { Distilling } from './distilling.service.js';
import { Documents } from './documents.service.js';

@Controller()
export class LearningController {
  constructor(
    private readonly bus: Bus,
    private readonly documents: Documents,
    private readonly backfill: Backfill,
    private readonly distilling: Distilling,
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
  async learn(@Payload() { repository, runId, step }: InputOf<typeof LearningRequested>): Promise<void> {
    const scope = await this.bus.request(GetRepositoryScope, { repository });
    if (step === 0) {
      await this.documents.learn({ scope, from: repository, by: 'precedent' });
      await this.bus.publish(MiningRequested, { repository, runId }, digest(['mining', runId, 0]));
    } else {
      const { done, pausedUntil } = await this.backfill.step({ repository, scope });
      if (pausedUntil) throw new Throttled(repository.host, new Date(pausedUntil));
      if (done) return this.distilling.request(scope);
    }
    await this.bus.publish(
      LearningRequested,
      { repository, runId, step: step + 1 },
      digest([runId, step + 1]),
    );
  }
}

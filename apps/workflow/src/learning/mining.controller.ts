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
import { Distilling } from './distilling.service.js';

/** Runs beside the learning of threads, so that neither waits for the other, or fails with it. */
@Controller()
export class MiningController {
  constructor(
    private readonly bus: Bus,
    private readonly distilling: Distilling,
  ) {}

  @EventPattern<unknown>(MiningRequested.name)
  async mine(@Payload() request: InputOf<typeof MiningRequested>): Promise<void> {
    const { repository, runId, step } = request;
    const scope = await this.bus.request(GetRepositoryScope, { repository });
    const change = request.change ?? (await this.bus.request(PinRepository, { from: repository }, PATIENTLY));
    const { left, memories } = await this.bus.request(LearnHistory, { scope, change }, PATIENTLY);
    if (left > 0) {
      const next = { repository, runId, change, step: step + 1 };
      await this.bus.publish(MiningRequested, next, digest(['mining', runId, next.step]));
    } else if (memories > 0) await this.distilling.request(scope);
  }
}

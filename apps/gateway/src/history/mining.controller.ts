import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import { digest, LearnHistory, MiningRequested, PATIENTLY, type InputOf } from '@precedent/contracts';
import { Hosts } from '../hosts/hosts.service.js';
import { Distilling } from '../learning/distilling.service.js';
import { Tips } from './tips.service.js';

/** Runs beside the learning of threads, so that neither waits for the other, or fails with it. */
@Controller()
export class MiningController {
  constructor(
    private readonly bus: Bus,
    private readonly hosts: Hosts,
    private readonly tips: Tips,
    private readonly distilling: Distilling,
  ) {}

  @EventPattern<unknown>(MiningRequested.name)
  async mine(@Payload() request: InputOf<typeof MiningRequested>): Promise<void> {
    const { repository, runId, step } = request;
    const scope = this.hosts.scopeOf(repository);
    const change = request.change ?? (await this.tips.pin(repository));
    const { left, memories } = await this.bus.request(LearnHistory, { scope, change }, PATIENTLY);
    if (left > 0) {
      const next = { repository, runId, change, step: step + 1 };
      await this.bus.publish(MiningRequested, next, digest(['mining', runId, next.step]));
    } else if (memories > 0) await this.distilling.request(scope);
  }
}

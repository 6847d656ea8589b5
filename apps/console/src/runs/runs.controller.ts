import { Controller, type OnModuleInit } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { Bus, EventAbandoned } from '@precedent/bus';
import {
  DistillationProgressed,
  ReviewCompleted,
  ReviewProgressed,
  type InputOf,
} from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import { Progress } from './progress.service.js';
import { Runs } from './runs.store.js';

@Controller()
export class RunsController implements OnModuleInit {
  constructor(
    private readonly progress: Progress,
    private readonly runs: Runs,
    private readonly bus: Bus,
  ) {}

  /** The bus's own signal is no subject of the contracts, so no pattern can name it. */
  async onModuleInit(): Promise<void> {
    await this.bus.listen(EventAbandoned, (letter) => {
      this.progress.abandoned(letter).catch((error: unknown) => {
        log.warn({ err: error }, 'An abandoned run could not be marked');
      });
    });
  }

  @EventPattern<unknown>(ReviewProgressed.name)
  reviewProgressed(@Payload() progress: InputOf<typeof ReviewProgressed>): void {
    this.progress.reviewProgressed(progress);
  }

  @EventPattern<unknown>(DistillationProgressed.name)
  distillationProgressed(@Payload() progress: InputOf<typeof DistillationProgressed>): Promise<void> {
    return this.progress.distillationProgressed(progress);
  }

  @EventPattern<unknown>(ReviewCompleted.name)
  completed(@Payload() { reviewId }: InputOf<typeof ReviewCompleted>): Promise<void> {
    return this.runs.end(['review', reviewId]);
  }
}

import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import { DistillationProgressed, DistillationRequested, type InputOf } from '@precedent/contracts';
import { Distillation } from './distillation.service.js';

@Controller()
export class DistillationController {
  constructor(
    private readonly bus: Bus,
    private readonly distillation: Distillation,
  ) {}

  @EventPattern<unknown>(DistillationRequested.name)
  async distil(@Payload() request: InputOf<typeof DistillationRequested>): Promise<void> {
    await this.distillation.run(request, (progress) => {
      this.bus.signal(DistillationProgressed, progress);
    });
  }
}

import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { DistillationRequested, type InputOf } from '@precedent/contracts';
import { Distiller } from './distiller.service.js';

@Controller()
export class DistilController {
  constructor(private readonly distiller: Distiller) {}

  @EventPattern<unknown>(DistillationRequested.name)
  distil(@Payload() request: InputOf<typeof DistillationRequested>): Promise<void> {
    return this.distiller.distil(request);
  }
}

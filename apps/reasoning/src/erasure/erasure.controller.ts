import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { EraseTraces, type OutputOf } from '@precedent/contracts';
import { Eraser, type Erasure } from './eraser.service.js';

@Controller()
export class ErasureController {
  constructor(private readonly eraser: Eraser) {}

  @MessagePattern(EraseTraces.name)
  async erase(@Payload() erasure: Erasure): Promise<OutputOf<typeof EraseTraces>> {
    return { findings: await this.eraser.erase(erasure) };
  }
}

import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { CompareFindings, ScreenFindings, type InputOf, type OutputOf } from '@precedent/contracts';
import { CommittedMemory } from '../committed/committed-memory.service.js';
import { SamenessService } from '../sameness/sameness.service.js';
import { ScreeningService } from './screening.service.js';

@Controller()
export class ScreeningController {
  constructor(
    private readonly screening: ScreeningService,
    private readonly sameness: SamenessService,
    private readonly committed: CommittedMemory,
  ) {}

  @MessagePattern(ScreenFindings.name)
  async screen(@Payload() input: InputOf<typeof ScreenFindings>): Promise<OutputOf<typeof ScreenFindings>> {
    return this.screening.screen(input, await this.committed.rejections(input.scope, input.committed));
  }

  @MessagePattern(CompareFindings.name)
  compare(
    @Payload() { pairs, fromOneAnswer }: InputOf<typeof CompareFindings>,
  ): Promise<OutputOf<typeof CompareFindings>> {
    return this.sameness.compare(pairs, fromOneAnswer);
  }
}

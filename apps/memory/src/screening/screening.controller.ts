import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { CompareFindings, ScreenFindings, type InputOf, type OutputOf } from '@precedent/contracts';
import { SamenessService } from '../sameness/sameness.service.js';
import { ScreeningService } from './screening.service.js';

@Controller()
export class ScreeningController {
  constructor(
    private readonly screening: ScreeningService,
    private readonly sameness: SamenessService,
  ) {}

  @MessagePattern(ScreenFindings.name)
  screen(@Payload() input: InputOf<typeof ScreenFindings>): Promise<OutputOf<typeof ScreenFindings>> {
    return this.screening.screen(input);
  }

  @MessagePattern(CompareFindings.name)
  compare(
    @Payload() { pairs, fromOneAnswer }: InputOf<typeof CompareFindings>,
  ): Promise<OutputOf<typeof CompareFindings>> {
    return this.sameness.compare(pairs, fromOneAnswer);
  }
}

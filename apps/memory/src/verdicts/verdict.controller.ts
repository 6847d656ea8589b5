import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  CompareFindings,
  RecordVerdict,
  ScreenFindings,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { SamenessService } from '../sameness/sameness.service.js';
import { VerdictService } from './verdict.service.js';

@Controller()
export class VerdictController {
  constructor(
    private readonly verdicts: VerdictService,
    private readonly sameness: SamenessService,
  ) {}

  @MessagePattern(RecordVerdict.name)
  record(@Payload() input: InputOf<typeof RecordVerdict>): Promise<OutputOf<typeof RecordVerdict>> {
    return this.verdicts.record(input);
  }

  @MessagePattern(ScreenFindings.name)
  screen(@Payload() input: InputOf<typeof ScreenFindings>): Promise<OutputOf<typeof ScreenFindings>> {
    return this.verdicts.screen(input);
  }

  @MessagePattern(CompareFindings.name)
  async compare(
    @Payload() { pairs }: InputOf<typeof CompareFindings>,
  ): Promise<OutputOf<typeof CompareFindings>> {
    const { results } = await this.sameness.compare(pairs);
    return { results };
  }
}

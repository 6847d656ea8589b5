import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { StoreVerdict, type InputOf, type OutputOf } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { VerdictService } from './verdict.service.js';

@Controller()
export class VerdictController {
  constructor(private readonly verdicts: VerdictService) {}

  @MessagePattern(StoreVerdict.name)
  async record(@Payload() input: InputOf<typeof StoreVerdict>): Promise<OutputOf<typeof StoreVerdict>> {
    return this.verdicts.record(await redactFields(StoreVerdict.input, input));
  }
}

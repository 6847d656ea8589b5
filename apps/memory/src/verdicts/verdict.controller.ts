import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { RecordOutcomes, StoreVerdict, type InputOf, type OutputOf } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { VerdictService } from './verdict.service.js';

@Controller()
export class VerdictController {
  constructor(private readonly verdicts: VerdictService) {}

  @MessagePattern(StoreVerdict.name)
  async record(@Payload() input: InputOf<typeof StoreVerdict>): Promise<OutputOf<typeof StoreVerdict>> {
    return this.verdicts.record(await redactFields(StoreVerdict.input, input));
  }

  @MessagePattern(RecordOutcomes.name)
  async outcomes(@Payload() input: InputOf<typeof RecordOutcomes>): Promise<OutputOf<typeof RecordOutcomes>> {
    return this.verdicts.recordOutcomes(await redactFields(RecordOutcomes.input, input));
  }
}

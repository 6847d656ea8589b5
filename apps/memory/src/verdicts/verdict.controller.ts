import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { RecordVerdict, type InputOf, type OutputOf } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { VerdictService } from './verdict.service.js';

@Controller()
export class VerdictController {
  constructor(private readonly verdicts: VerdictService) {}

  @MessagePattern(RecordVerdict.name)
  async record(@Payload() input: InputOf<typeof RecordVerdict>): Promise<OutputOf<typeof RecordVerdict>> {
    return this.verdicts.record(await redactFields(RecordVerdict.input, input));
  }
}

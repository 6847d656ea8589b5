import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { MatchRemarks, type InputOf, type OutputOf } from '@precedent/contracts';
import { ModelService } from '../model/model.service.js';
import { remarksQuestion } from './match-remarks.js';

@Controller()
export class RemarksController {
  constructor(private readonly models: ModelService) {}

  @MessagePattern(MatchRemarks.name)
  async match(@Payload() input: InputOf<typeof MatchRemarks>): Promise<OutputOf<typeof MatchRemarks>> {
    const [matches, { usage }] = await this.models.askOnce(
      input.scope,
      remarksQuestion(input),
      input.costUsd,
    );
    return { matches, usage };
  }
}

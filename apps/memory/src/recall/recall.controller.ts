import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Recall, type InputOf, type OutputOf } from '@precedent/contracts';
import { RecallService } from './recall.service.js';

@Controller()
export class RecallController {
  constructor(private readonly memories: RecallService) {}

  @MessagePattern(Recall.name)
  recall(@Payload() input: InputOf<typeof Recall>): Promise<OutputOf<typeof Recall>> {
    return this.memories.recall(input);
  }
}

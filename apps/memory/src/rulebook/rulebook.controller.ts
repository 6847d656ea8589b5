import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { GetLessons, type InputOf, type Rulebook } from '@precedent/contracts';
import { RulebookService } from './rulebook.service.js';

@Controller()
export class RulebookController {
  constructor(private readonly rulebook: RulebookService) {}

  @MessagePattern(GetLessons.name)
  lessons(@Payload() input: InputOf<typeof GetLessons>): Promise<Rulebook> {
    return this.rulebook.lessons(input);
  }
}

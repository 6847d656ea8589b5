import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { RetireOutdatedLessons, type InputOf, type OutputOf } from '@precedent/contracts';
import { OutdatedLessons } from './outdated-lessons.service.js';

@Controller()
export class OutdatedLessonsController {
  constructor(private readonly lessons: OutdatedLessons) {}

  @MessagePattern(RetireOutdatedLessons.name)
  retire(
    @Payload() input: InputOf<typeof RetireOutdatedLessons>,
  ): Promise<OutputOf<typeof RetireOutdatedLessons>> {
    return this.lessons.retire(input);
  }
}

import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  BlankVerdicts,
  DeleteMemory,
  DeletePerson,
  PlanMemoryErasure,
  PlanPersonErasure,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { ForgettingService } from './forgetting.service.js';
import { TracesService } from './traces.service.js';

@Controller()
export class ForgettingController {
  constructor(
    private readonly forgetting: ForgettingService,
    private readonly traces: TracesService,
  ) {}

  @MessagePattern(PlanMemoryErasure.name)
  async planMemory(
    @Payload() input: InputOf<typeof PlanMemoryErasure>,
  ): Promise<OutputOf<typeof PlanMemoryErasure>> {
    return {
      memories: await this.traces.describe(await this.forgetting.sourcesOfMemory(input), input.blanked),
    };
  }

  @MessagePattern(PlanPersonErasure.name)
  async planPerson(
    @Payload() { person, blanked }: InputOf<typeof PlanPersonErasure>,
  ): Promise<OutputOf<typeof PlanPersonErasure>> {
    return { memories: await this.traces.describe(await this.forgetting.sourcesOfPerson(person), blanked) };
  }

  @MessagePattern(BlankVerdicts.name)
  async blank(@Payload() input: InputOf<typeof BlankVerdicts>): Promise<OutputOf<typeof BlankVerdicts>> {
    return { blanked: await this.traces.blankVerdicts(input) };
  }

  @MessagePattern(DeleteMemory.name)
  deleteMemory(@Payload() input: InputOf<typeof DeleteMemory>): Promise<OutputOf<typeof DeleteMemory>> {
    return this.forgetting.deleteMemory(input);
  }

  @MessagePattern(DeletePerson.name)
  deletePerson(@Payload() input: InputOf<typeof DeletePerson>): Promise<OutputOf<typeof DeletePerson>> {
    return this.forgetting.deletePerson(input);
  }
}

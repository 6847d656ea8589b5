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
import { MemoryStore } from '../store/memory.store.js';
import { ForgettingService } from './forgetting.service.js';
import { lessonSourcesAmong } from './plan.js';
import { TracesService } from './traces.service.js';

@Controller()
export class ForgettingController {
  constructor(
    private readonly forgetting: ForgettingService,
    private readonly traces: TracesService,
    private readonly store: MemoryStore,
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
    const blanked = await this.traces.blankVerdicts(input);
    const lessonSources = [];
    for (const [scope, verdicts] of Map.groupBy(blanked, (verdict) => verdict.scope)) {
      const ids = new Set(verdicts.map(({ id }) => id));
      lessonSources.push(
        ...lessonSourcesAmong(await this.store.all(scope), ids).map((id) => ({ scope, id })),
      );
    }
    return { blanked, lessonSources };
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

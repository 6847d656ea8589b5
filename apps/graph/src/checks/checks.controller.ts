import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  ProveCheck,
  RunChecks,
  TestCheck,
  ValidateChecks,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { Enforcer } from './review/enforcer.service.js';
import { Trials } from './trial/trials.service.js';

@Controller()
export class ChecksController {
  constructor(
    private readonly enforcer: Enforcer,
    private readonly trials: Trials,
  ) {}

  @MessagePattern(RunChecks.name)
  run(@Payload() input: InputOf<typeof RunChecks>): Promise<OutputOf<typeof RunChecks>> {
    return this.enforcer.run(input);
  }

  @MessagePattern(ValidateChecks.name)
  async validate(
    @Payload() { rules }: InputOf<typeof ValidateChecks>,
  ): Promise<OutputOf<typeof ValidateChecks>> {
    return { problems: await this.trials.validate(rules) };
  }

  @MessagePattern(TestCheck.name)
  test(@Payload() input: InputOf<typeof TestCheck>): Promise<OutputOf<typeof TestCheck>> {
    return this.trials.test(input);
  }

  @MessagePattern(ProveCheck.name)
  prove(@Payload() input: InputOf<typeof ProveCheck>): Promise<OutputOf<typeof ProveCheck>> {
    return this.trials.prove(input);
  }
}

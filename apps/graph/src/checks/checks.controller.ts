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
import { CheckTester } from './proving/check-tester.service.js';
import { CheckRunner } from './review/check-runner.service.js';

@Controller()
export class ChecksController {
  constructor(
    private readonly runner: CheckRunner,
    private readonly tester: CheckTester,
  ) {}

  @MessagePattern(RunChecks.name)
  run(@Payload() input: InputOf<typeof RunChecks>): Promise<OutputOf<typeof RunChecks>> {
    return this.runner.run(input);
  }

  @MessagePattern(ValidateChecks.name)
  async validate(
    @Payload() { rules }: InputOf<typeof ValidateChecks>,
  ): Promise<OutputOf<typeof ValidateChecks>> {
    return { problems: await this.tester.validate(rules) };
  }

  @MessagePattern(TestCheck.name)
  test(@Payload() input: InputOf<typeof TestCheck>): Promise<OutputOf<typeof TestCheck>> {
    return this.tester.test(input);
  }

  @MessagePattern(ProveCheck.name)
  prove(@Payload() input: InputOf<typeof ProveCheck>): Promise<OutputOf<typeof ProveCheck>> {
    return this.tester.prove(input);
  }
}

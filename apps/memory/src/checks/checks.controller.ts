import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  GetCheckRule,
  ListChecks,
  StoreCheck,
  StoreCheckSwitch,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { copyScope } from '../committed/committed-copies.service.js';
import { CommittedMemory } from '../committed/committed-memory.service.js';
import type { Revised } from '../writing/memory.writer.js';
import { CheckListService } from './check-list.service.js';
import { ChecksService } from './checks.service.js';

@Controller()
export class ChecksController {
  constructor(
    private readonly checks: ChecksService,
    private readonly checkList: CheckListService,
    private readonly committed: CommittedMemory,
  ) {}

  @MessagePattern(ListChecks.name)
  async list(@Payload() input: InputOf<typeof ListChecks>): Promise<OutputOf<typeof ListChecks>> {
    const { scope, committed: version } = input;
    const copied =
      version === undefined ? [] : await this.checkList.list({ ...input, scope: copyScope(scope, version) });
    const committed = (await this.committed.notOwn(scope, copied)).map((lesson) => ({ ...lesson, scope }));
    return { lessons: await this.checkList.list(input, committed) };
  }

  @MessagePattern(GetCheckRule.name)
  async rule(@Payload() { scope, id }: InputOf<typeof GetCheckRule>): Promise<OutputOf<typeof GetCheckRule>> {
    return { rule: (await this.checks.get(scope, id)).check.rule };
  }

  @MessagePattern(StoreCheck.name)
  async set(@Payload() input: InputOf<typeof StoreCheck>): Promise<Revised> {
    return this.checks.set(await redactFields(StoreCheck.input, input));
  }

  @MessagePattern(StoreCheckSwitch.name)
  async switch(@Payload() input: InputOf<typeof StoreCheckSwitch>): Promise<Revised> {
    return this.checks.switch(await redactFields(StoreCheckSwitch.input, input));
  }
}

import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { ListChecks, SetCheck, SwitchCheck, type InputOf, type OutputOf } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import type { Revised } from '../store/memory.writer.js';
import { ChecksService } from './checks.service.js';
import { Roster } from './roster.service.js';

@Controller()
export class ChecksController {
  constructor(
    private readonly checks: ChecksService,
    private readonly roster: Roster,
  ) {}

  @MessagePattern(ListChecks.name)
  async list(@Payload() input: InputOf<typeof ListChecks>): Promise<OutputOf<typeof ListChecks>> {
    return { lessons: await this.roster.list(input) };
  }

  @MessagePattern(SetCheck.name)
  async set(@Payload() input: InputOf<typeof SetCheck>): Promise<Revised> {
    return this.checks.set(await redactFields(SetCheck.input, input));
  }

  @MessagePattern(SwitchCheck.name)
  async switch(@Payload() input: InputOf<typeof SwitchCheck>): Promise<Revised> {
    return this.checks.switch(await redactFields(SwitchCheck.input, input));
  }
}

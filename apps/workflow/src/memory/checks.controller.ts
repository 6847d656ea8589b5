import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  GetCheckRule,
  PATIENTLY,
  PrecedentError,
  SetCheck,
  StoreCheck,
  StoreCheckSwitch,
  SwitchCheck,
  ValidateChecks,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';

/** Has graph validate a rule before memory lets it run. */
@Controller()
export class ChecksController {
  constructor(private readonly bus: Bus) {}

  @MessagePattern(SetCheck.name)
  async set(@Payload() input: InputOf<typeof SetCheck>): Promise<OutputOf<typeof SetCheck>> {
    const request = await redactFields(SetCheck.input, input);
    await this.validate(request.rule);
    return this.bus.request(StoreCheck, request, PATIENTLY);
  }

  @MessagePattern(SwitchCheck.name)
  async switch(@Payload() input: InputOf<typeof SwitchCheck>): Promise<OutputOf<typeof SwitchCheck>> {
    const { scope, id, on } = input;
    if (on) await this.validate((await this.bus.request(GetCheckRule, { scope, id })).rule);
    return this.bus.request(StoreCheckSwitch, input, PATIENTLY);
  }

  private async validate(rule: string): Promise<void> {
    const [problem] = (await this.bus.request(ValidateChecks, { rules: [rule] })).problems;
    if (problem) throw new PrecedentError('invalid-input', problem);
  }
}

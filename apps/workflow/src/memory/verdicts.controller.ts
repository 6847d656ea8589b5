import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  GetFinding,
  PATIENTLY,
  PrecedentError,
  RecordVerdict,
  RestoreMemory,
  RetireMemory,
  StoreVerdict,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { setStatus } from './set-status.js';

/** Gives, undoes and restores verdicts, whichever way they came in. Reasoning holds the finding, and memory the verdict. */
@Controller()
export class VerdictsController {
  constructor(private readonly bus: Bus) {}

  @MessagePattern(RecordVerdict.name)
  async record(
    @Payload() { findingId, scope, ...verdict }: InputOf<typeof RecordVerdict>,
  ): Promise<OutputOf<typeof RecordVerdict>> {
    const raised = await this.bus.request(GetFinding, { findingId });
    if (scope !== undefined && scope !== raised.scope)
      throw new PrecedentError('not-found', `No review in ${scope} has raised that finding.`);
    return this.bus.request(StoreVerdict, { ...verdict, raised }, PATIENTLY);
  }

  @MessagePattern(RetireMemory.name)
  retire(@Payload() input: InputOf<typeof RetireMemory>): Promise<OutputOf<typeof RetireMemory>> {
    return setStatus(this.bus, { ...input, status: 'retired' });
  }

  @MessagePattern(RestoreMemory.name)
  restore(@Payload() input: InputOf<typeof RestoreMemory>): Promise<OutputOf<typeof RestoreMemory>> {
    return setStatus(this.bus, { ...input, status: 'active' });
  }
}

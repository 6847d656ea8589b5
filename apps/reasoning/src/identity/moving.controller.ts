import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { MoveFindings, type InputOf, type OutputOf } from '@precedent/contracts';
import { FindingStore } from './findings.store.js';

/** Lets findings follow their memory into another scope, so that the verdicts on them still hold. */
@Controller()
export class MovingController {
  constructor(private readonly findings: FindingStore) {}

  @MessagePattern(MoveFindings.name)
  async move(
    @Payload() { from, to, findingIds }: InputOf<typeof MoveFindings>,
  ): Promise<OutputOf<typeof MoveFindings>> {
    await this.findings.copyKnown(from, to, new Set(findingIds));
    await this.findings.rewriteRaised((raised) =>
      raised.scope === from ? { ...raised, scope: to } : raised,
    );
    return {};
  }
}

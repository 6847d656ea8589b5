import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { AskPlaybook, GetPlaybook, type InputOf, type OutputOf, type Playbook } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { Patterns } from '../people/patterns.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { AskingService } from './asking.service.js';
import { playbookOf } from './playbook.js';

@Controller()
export class ReflectController {
  constructor(
    private readonly store: MemoryStore,
    private readonly patterns: Patterns,
    private readonly asking: AskingService,
  ) {}

  @MessagePattern(GetPlaybook.name)
  async playbook(@Payload() { scope, people }: InputOf<typeof GetPlaybook>): Promise<Playbook> {
    const playbook = playbookOf(scope, await this.store.all(scope));
    return people ? { ...playbook, patterns: await this.patterns.forOperators(scope) } : playbook;
  }

  @MessagePattern(AskPlaybook.name)
  async ask(@Payload() input: InputOf<typeof AskPlaybook>): Promise<OutputOf<typeof AskPlaybook>> {
    return this.asking.ask(await redactFields(AskPlaybook.input, input));
  }
}

import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { GetPlaybook, type InputOf, type Playbook } from '@precedent/contracts';
import { AuthorPatternsService } from '../people/author-patterns.service.js';
import { MemoryStore } from '../store/memory.store.js';
import { playbookOf } from './playbook.js';

@Controller()
export class PlaybookController {
  constructor(
    private readonly store: MemoryStore,
    private readonly patterns: AuthorPatternsService,
  ) {}

  @MessagePattern(GetPlaybook.name)
  async playbook(@Payload() { scope, people }: InputOf<typeof GetPlaybook>): Promise<Playbook> {
    const playbook = playbookOf(scope, await this.store.all(scope));
    return people ? { ...playbook, patterns: await this.patterns.forOperators(scope) } : playbook;
  }
}

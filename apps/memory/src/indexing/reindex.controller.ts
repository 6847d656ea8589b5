import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { ReindexMemories, type InputOf, type OutputOf } from '@precedent/contracts';
import { Indexer } from './indexer.service.js';

@Controller()
export class ReindexController {
  constructor(private readonly indexer: Indexer) {}

  @MessagePattern(ReindexMemories.name)
  reindex(
    @Payload() { scope, restart }: InputOf<typeof ReindexMemories>,
  ): Promise<OutputOf<typeof ReindexMemories>> {
    return this.indexer.rebuild(scope, restart);
  }
}
